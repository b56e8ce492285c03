import type { Effect, FitResult } from "@shrinkfit/model";
import { basisSentence, referenceSentence, scaleSentence } from "@shrinkfit/plots/internal";
import { type Cell, shorten } from "@shrinkfit/plots/text";
import { importanceCells, importanceSentence } from "./importance.js";
import { aside, type Block, cellText, firstOf, grid, heading } from "./layout.js";

const MOST_FEATURES = 20;
const MOST_OF_A_COLUMN = 4;
const MOST_CLASSES = 6;
const LONGEST_LABEL = 16;
const DIGITS = 7;
/** The powers of a polynomial cancel, so that its equation needs many more. */
const POLYNOMIAL_DIGITS = 15;

function digits(value: number, most: number): string {
  const rounded = Number(value.toPrecision(most));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** Pads numbers so that their decimal points line up, once they are set to the right. */
function alignPoints(texts: string[]): string[] {
  const tail = (text: string): number => /[.e].*/.exec(text)?.[0].length ?? 0;
  const longest = texts.reduce((most, text) => Math.max(most, tail(text)), 0);
  return texts.map((text) => text + " ".repeat(longest - tail(text)));
}

/** The first rows of the equations, with a column of aligned numbers for each. */
function equationCells(rows: readonly (readonly number[])[], count: number, most: number): string[][] {
  const columns = Array.from({ length: count }, (_, c) => alignPoints(rows.map((row) => digits(row[c], most))));
  return rows.map((_, i) => columns.map((column) => column[i]));
}

/** A polynomial's equation in ordinary powers. */
function powers({ equations }: FitResult, heads: string[], all: boolean): Block {
  const used = [...equations[0].coefficients.keys()].filter((j) =>
    equations.some(({ coefficients }) => coefficients[j][1] !== 0),
  );
  const [shown, more] = firstOf(used, MOST_FEATURES, all);
  const names = ["(intercept)", ...shown.map((j) => equations[0].coefficients[j][0])];
  const rows = [
    equations.map(({ intercept }) => intercept),
    ...shown.map((j) => equations.map(({ coefficients }) => coefficients[j][1])),
  ];
  const cells = equationCells(rows, heads.length, POLYNOMIAL_DIGITS);
  return [
    heading("Equation, in ordinary powers"),
    ...grid(
      names.map((name, i) => [name, ...cells[i]]),
      ["term", ...heads],
    ),
    ...more,
  ];
}

/** Without `all`, a column with many terms shows its largest, so that the next columns have room. */
function abridged(effects: readonly Effect[]): Effect[] {
  const byColumns = new Map<string, Effect[]>();
  for (const effect of effects) {
    const key = JSON.stringify(effect.columns);
    if (!byColumns.get(key)?.push(effect)) byColumns.set(key, [effect]);
  }
  const size = ({ coefficients }: Effect): number => Math.max(...coefficients.map(Math.abs));
  const room = Math.max(MOST_OF_A_COLUMN, MOST_FEATURES - byColumns.size);
  const largest = new Set(
    [...byColumns.values()].flatMap((own) => own.toSorted((a, b) => size(b) - size(a)).slice(0, room)),
  );
  return effects.filter((effect) => largest.has(effect)).slice(0, MOST_FEATURES + 1);
}

/** The terms that are kept, those of the most important columns first. A polynomial's equation follows, in ordinary powers. */
export function coefficients(result: FitResult, all: boolean): Block[] {
  const { effects, equations, about, columnImportance, pairImportance } = result;
  const shown = all || effects.length <= MOST_FEATURES + 3 ? effects : abridged(effects);
  const heads = (all ? equations : equations.slice(0, MOST_CLASSES)).map(({ label }) =>
    label === undefined ? "coefficient" : shorten(label, LONGEST_LABEL),
  );
  const cells = equationCells(
    shown.map((effect) => effect.coefficients),
    heads.length,
    about.basis === "monomial" ? POLYNOMIAL_DIGITS : DIGITS,
  );
  const keyOf = ({ columns }: { columns: string[] }): string => JSON.stringify(columns.toSorted());
  const unsaid = new Map([...columnImportance, ...pairImportance].map((column) => [keyOf(column), column]));
  const rows = shown.map((effect, i): Cell[] => {
    const column = unsaid.get(keyOf(effect));
    unsaid.delete(keyOf(effect));
    const ratio = effect.columns.length > 0 ? Math.exp(effect.coefficients[0]) : "";
    return [effect.name, ...cells[i], ...(about.ratio ? [ratio] : []), ...importanceCells(column, result)];
  });
  const rest = (count: number, what: string): Block =>
    count > 0 ? aside(`… and ${cellText(count)} more${what}; --all lists them.`) : [];
  const caption = [
    scaleSentence(result),
    referenceSentence(
      result,
      shown.flatMap(({ columns }) => columns),
    ),
    basisSentence(result),
    importanceSentence(result),
  ];
  return [
    [
      heading("Features, by importance"),
      ...aside(caption.filter(Boolean).join(" ")),
      ...grid(rows, ["feature", ...heads, ...(about.ratio ? [about.ratio] : []), "importance", ""]),
      ...rest(effects.length - shown.length, ""),
      ...rest(equations.length - heads.length, " classes"),
    ],
    basisSentence(result) ? powers(result, heads, all) : [],
  ];
}
