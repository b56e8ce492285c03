import type { FitResult } from "@shrinkfit/model";
import { sort } from "d3-array";
import { capitalized, firstOf, formatNumber, shorten } from "../format.js";
import type { Cell, TextTable } from "./components.js";

const MOST_EQUATIONS = 12;
const MOST_REFERENCES = 8;

/** What the equations give, in a sentence. */
export function scaleSentence({ about, equations }: Pick<FitResult, "about" | "equations">): string {
  const plus = about.offset === undefined ? "" : `, plus ${about.offset},`;
  return `${equations.length > 1 ? "Each" : "The"} equation${plus} gives ${about.scale}.`;
}

/** The reference levels of the categories among these columns, in a sentence; nothing if there is none. */
export function referenceSentence({ about }: Pick<FitResult, "about">, columns: readonly string[]): string {
  const shown = new Set(columns);
  const all = about.references.filter(({ column }) => shown.has(column));
  const listed = all.slice(0, MOST_REFERENCES).map(({ column, level }) => `${column}=${level}`);
  const more = all.length > listed.length ? ", and in other categories against the level that is not listed" : "";
  return listed.length > 0 ? `Levels are set against ${listed.join(", ")}${more}.` : "";
}

/** What the terms of a polynomial are; nothing if there is none. */
export function basisSentence({ about }: Pick<FitResult, "about">): string {
  if (about.basis === undefined || about.basis === "monomial") return "";
  return `A term with a degree, such as P2(x), is that ${capitalized(about.basis)} polynomial of x over its range; P1(x) is just x, rescaled.`;
}

function equationHeads({ equations }: Pick<FitResult, "equations">): { heads: string[]; cut: string } {
  const heads = equations
    .slice(0, MOST_EQUATIONS)
    .map(({ label }) => (label === undefined ? "coefficient" : shorten(label, 20)));
  return {
    heads,
    cut: heads.length < equations.length ? `Only ${heads.length} of ${equations.length} equations fit here.` : "",
  };
}

function joined(...sentences: string[]): string {
  return sentences
    .map((sentence) => sentence.trim())
    .filter(Boolean)
    .join(" ");
}

/** The first `most` terms that are in the model, those of the most important columns first, with a column per equation. */
export function equationTable(result: FitResult, most: number): TextTable {
  const { effects, about } = result;
  const intercepts = effects[0]?.columns.length === 0 ? 1 : 0;
  const shown = effects.slice(0, most + intercepts);
  const { heads, cut } = equationHeads(result);
  return {
    title: "Coefficients",
    caption: joined(
      scaleSentence(result),
      referenceSentence(
        result,
        shown.flatMap(({ columns }) => columns),
      ),
      basisSentence(result),
      "The most important columns come first. Rounded: the model file has every digit.",
      firstOf(shown.length - intercepts, effects.length - intercepts),
      cut,
    ),
    head: ["feature", ...heads, ...(about.ratio ? [about.ratio] : [])],
    rows: shown.map(({ name, coefficients }, k): Cell[] => [
      name,
      ...coefficients.slice(0, heads.length),
      ...(about.ratio ? [k >= intercepts ? Math.exp(coefficients[0]) : undefined] : []),
    ]),
  };
}

/** The same equation in ordinary powers; nothing where `equationTable` has it so already. */
export function powersTable(result: FitResult, most: number): TextTable | undefined {
  if (!basisSentence(result)) return undefined;
  const { equations } = result;
  const { heads, cut } = equationHeads(result);
  const shown = equations.slice(0, heads.length);
  const names = equations[0].coefficients.map(([name]) => name);
  const kept = [...names.keys()].filter((j) => equations.some(({ coefficients }) => coefficients[j][1] !== 0));
  const rows = kept
    .slice(0, most)
    .map((j): Cell[] => [names[j], ...shown.map(({ coefficients }) => coefficients[j][1])]);
  const why =
    "The same model in your data's units. A polynomial holds lower powers too, so there may be more rows than terms.";
  return {
    title: "Equation, in ordinary powers",
    caption: joined(scaleSentence(result), why, firstOf(rows.length, kept.length), cut),
    head: ["term", ...heads],
    rows: [["(intercept)", ...shown.map(({ intercept }) => intercept)], ...rows],
  };
}

/** The standard errors, intervals and p-values of the `most` clearest terms; nothing for a fit without `confidence`. */
export function inferenceTable(result: FitResult, most: number): TextTable | undefined {
  const { inference, about } = result;
  if (!inference) return undefined;
  const shown = sort(
    inference.terms,
    ({ columns }) => columns.length > 0,
    ({ p }) => p,
  ).slice(0, most);
  const debiased = inference.method === "debiased lasso";
  const scaled = about.ratio ? Math.exp : Number;
  return {
    title: `${formatNumber(100 * inference.level)}% confidence intervals`,
    caption: joined(
      scaleSentence(result),
      debiased
        ? "The estimates are a debiased lasso's: they allow for the selection, and are not the model's shrunken coefficients."
        : "",
      about.ratio ? `Each interval is that of the ${about.ratio}.` : "",
      referenceSentence(
        result,
        shown.flatMap(({ columns }) => columns),
      ),
      "The smallest p comes first.",
      firstOf(shown.length, inference.terms.length),
    ),
    head: ["feature", "estimate", "standard error", ...(about.ratio ? [about.ratio] : []), "lower", "upper", "p"],
    rows: shown.map(({ name, estimate, standardError, lower, upper, p }): Cell[] => [
      name,
      estimate,
      standardError,
      ...(about.ratio ? [scaled(estimate)] : []),
      scaled(lower),
      scaled(upper),
      Number(p.toPrecision(2)),
    ]),
  };
}
