import type { ChoiceName, FitResult, Score } from "@shrinkfit/model";
import { heldOutTiles, sizeTile } from "@shrinkfit/plots/internal";
import { measureName } from "@shrinkfit/plots/text";
import { type Block, cellText, grid, heading, rowsUsed } from "./layout.js";

type Fact = [name: string, value: string];

function withError({ mean, standardError }: Score): string {
  return standardError > 0 ? `${cellText(mean)} ± ${cellText(standardError)}` : cellText(mean);
}

function scores({ validation, nested, shapes, model, chosenBy }: FitResult): Fact[] {
  const facts: Fact[] = [];
  if (validation) {
    const { measure, score, baseline, description } = validation;
    const line = shapes?.straightLine?.mean;
    const beside = (own: string, scaled: (value: number) => number): string =>
      `${own}; ${line === undefined ? "" : `a straight line gives ${cellText(scaled(line))}, and `}an intercept alone gives ${cellText(scaled(baseline.mean))}`;
    const logged = model.smearing !== undefined;
    if (chosenBy !== "validation") facts.push(["judged by", description]);
    facts.push([measureName(measure), beside(withError(score) + (logged ? ", of the logarithm" : ""), Number)]);
    if (measure === "mse" && !logged)
      facts.push(["its root, RMSE", beside(cellText(Math.sqrt(score.mean)), Math.sqrt)]);
  }
  if (nested)
    facts.push([`nested ${measureName(nested.measure)}`, `${withError(nested)}, in ${nested.folds} outer folds`]);
  return facts;
}

function heldOutFacts(result: FitResult): Fact[] {
  const hasRoot = result.validation?.measure === "mse" && result.model.smearing === undefined;
  return heldOutTiles(result)
    .filter(({ label }) => !(hasRoot && label === measureName("rmse")))
    .map(({ label, value, hint }) => [label, cellText(value) + (hint ? `, ${hint}` : "")]);
}

/** The choices that every reader needs, or that differ from the usual. The report lists them all. */
const SHOWN_CHOICES: ChoiceName[] = ["family", "target", "penalty", "filter"];

/** What was fitted, and how well it does. */
export function overview(result: FitResult, title: string): Block {
  const { subset, descent, lambda, degree, about, model } = result;
  const choices = new Map(result.choices);
  const facts: Fact[] = [
    ["rows", rowsUsed(result.rows)],
    ...result.choices.filter(([name]) => SHOWN_CHOICES.includes(name)),
  ];
  if (about.basis || degree > 1 || result.search) facts.push(["degree", choices.get("degree") ?? String(degree)]);
  if (subset)
    facts.push(
      ["size", choices.get("size") ?? String(subset.size)],
      ["best of its size", subset.optimal ? "proven" : "not proven"],
    );
  else facts.push(["λ", choices.get("lambda") ?? cellText(lambda)]);
  if (descent) {
    const early = descent.stoppedEarly ? ", stopped early" : "";
    facts.push(["method", `${descent.method}, ${cellText(descent.objectives.length - 1)} steps${early}`]);
  }
  const size = sizeTile(result);
  facts.push([size.label, `${cellText(size.value)} ${size.hint}`], ...scores(result), ...heldOutFacts(result));
  return [heading(`Predicting ${model.targets?.join(", ") ?? result.target} from ${title}`), ...grid(facts)];
}
