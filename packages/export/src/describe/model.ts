import type { LinkName, Model } from "@shrinkfit/predict";
import { apply, clamp, type Expression, minus, type Source, step, sum, times, when } from "../expression.js";
import { Cells } from "./cells.js";
import { termsOf } from "./terms.js";

/** A row that the model does not predict. */
export interface Refusal {
  condition: Expression;
  code: string;
  column: string;
  /** Completes "the column is …". */
  problem: string;
}

/** All that an export writes. */
export interface Description {
  model: Model;
  /** The columns that a prediction needs. */
  sources: Source[];
  refusals: Refusal[];
  /** Each η. */
  links: Expression[];
  /** The columns of `shrinkfit predict`. */
  outputs: [name: string, value: Expression][];
}

/** Some engines stop at an exponential that overflows or underflows. */
const exp = (x: Expression): Expression => apply("exp", clamp(x, -700, 700));

/** The probability of η against the others: 1 / (1 + Σ exp(other − η)). */
function chance(eta: Expression, others: Expression[]): Expression {
  return apply("/", 1, sum([1, ...others.map((other) => exp(minus(other, eta)))]));
}

const INVERSES: Record<LinkName, (eta: Expression, others: Expression[]) => Expression> = {
  identity: (eta) => eta,
  log: exp,
  logit: (eta) => chance(eta, [0]),
  softmax: chance,
};

function classOf(links: Expression[], cutoff: number | undefined): Expression {
  const label = (position: number): Expression => ({ kind: "class", position });
  if (links.length === 1) {
    const isPositive = cutoff === undefined ? apply(">", links[0], 0) : apply(">=", chance(links[0], [0]), cutoff);
    return when(isPositive, label(1), label(0));
  }
  const beatsLater = (c: number): Expression => apply(">=", links[c], apply("max", ...links.slice(c + 1)));
  const cases = links.slice(1).map((_, c): [Expression, Expression] => [beatsLater(c), label(c)]);
  return { kind: "cases", cases, otherwise: label(links.length - 1) };
}

function outputsOf(
  { link, labels, targets, cutoff, smearing = 1 }: Model,
  links: Expression[],
): Description["outputs"] {
  const means = links.map((eta, c) => times(smearing, INVERSES[link](eta, links.toSpliced(c, 1))));
  if (!labels) return means.map((mean, c) => [targets ? `prediction=${targets[c]}` : "prediction", mean]);
  const probabilities = links.length > 1 ? means : [chance(0, links), ...means];
  return [
    ["prediction", classOf(links, cutoff)],
    ...labels.map((label, c): [string, Expression] => [`probability=${label}`, probabilities[c]]),
  ];
}

function refusalsOf(cells: Cells, { columns, missing, offset, exposure }: Model): Refusal[] {
  const required = [
    ...(missing === "error" ? columns.map(({ name }) => name) : []),
    offset ?? [],
    exposure ?? [],
  ].flat();
  const refusals = required.map((column) => ({
    condition: cells.isMissing(column),
    code: column === offset || column === exposure ? "bad-offset" : "missing-cell",
    column,
    problem: "missing, but every row needs it",
  }));
  if (exposure === undefined) return refusals;
  const condition = apply(">=", 0, cells.number(exposure));
  return [...refusals, { condition, code: "bad-offset", column: exposure, problem: "not above 0" }];
}

/** A model's predictions as expressions, from which every export is written. */
export function describe(model: Model): Description {
  const { columns, intercepts, offset, exposure } = model;
  const cells = new Cells(model);
  const shifts = [
    offset === undefined ? 0 : cells.number(offset),
    // The row is refused anyway, but some engines stop at the logarithm of 0.
    exposure === undefined ? 0 : apply("ln", apply("max", cells.number(exposure), 1e-300)),
  ];
  const links = intercepts.map((intercept, c) => step(sum([termsOf(cells, model, c), ...shifts, intercept])));
  const names = new Set([columns.map(({ name }) => name), offset ?? [], exposure ?? []].flat());
  const sources = [...names].map((name) => cells.source(name));
  return { model, sources, refusals: refusalsOf(cells, model), links, outputs: outputsOf(model, links) };
}
