import { type Message, type Notice, note, text } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import type { FamilyInput } from "@shrinkfit/solvers";
import { pickRows, resolveFamily } from "@shrinkfit/solvers/internal";
import { someOf } from "../data/observations.js";
import { rowsOf } from "../data/sample.js";
import type { Trial } from "../tuning/trial.js";
import type { ColumnImportance } from "../types/explanation.js";
import { type Input, listInputs } from "./inputs.js";
import { gainOf, highest, isSignificant, type Pattern, pairsAmong, residualsOf, Screen } from "./screen.js";
import { passedOver } from "./widen.js";

// So few rows and columns are looked at that the look costs next to nothing.
const ROWS = { least: 50, most: 2000 };
const MOST_COLUMNS = 20;
const MOST_PAIRED = 8;
// In standard deviations of a χ², and as a share of the loss that is left.
const SIGNIFICANT = 7;
const NOTABLE = 0.02;
// A few wild rows are no pattern.
const TAMED_SHARE = 0.02;

/** The held-out η of each row, the family that it is for, and the columns from the most important on. */
export interface HeldOutFit {
  links: Float64Array;
  family: FamilyInput;
  columns: readonly ColumnImportance[];
  /** Copies of a row would count as more evidence than they are. */
  hasCopies: boolean;
}

function patternIn(
  { recipe: { plan }, sample: all }: Trial,
  { links, family, columns }: HeldOutFit,
): Message | undefined {
  const count = all.sample.rows;
  const stride = Math.ceil(count / ROWS.most);
  const rows = range(Math.ceil(count / stride))
    .map((k) => k * stride)
    .filter((row) => !Number.isNaN(links[row]));
  if (rows.length < ROWS.least) return undefined;
  const data = someOf(all, rows);
  const response = { ...data, family: resolveFamily(family, { classes: links.length / count }) };
  const screen = new Screen(residualsOf(response, pickRows(links, count, rows), range(rows.length), TAMED_SHARE));
  const ranks = new Map(columns.slice(0, MOST_COLUMNS).map(({ name }, rank) => [name, rank]));
  const rankOf = ({ column }: Input): number => ranks.get(column.name) as number;
  const inputs = listInputs(plan, rowsOf(data), (use) => ranks.has(plan.columns[use].name)).sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  const evidence = (pattern: Pattern): number =>
    isSignificant(pattern, SIGNIFICANT) ? gainOf(pattern) / rows.length : 0;
  const strongest = (candidates: Input[][]): Input[] | undefined =>
    highest(candidates, 1, ([a, b]) => evidence(screen.pattern(a, b))).find(([, share]) => share > NOTABLE)?.[0];
  const found =
    strongest(inputs.flatMap((input) => (input.bends ? [[input]] : []))) ??
    strongest(pairsAmong(inputs.slice(0, MOST_PAIRED)));
  const [a, b] = found?.map(({ column }) => ({ column: column.name })) ?? [];
  return (
    a &&
    (b
      ? text`The held-out errors show that ${a} and ${b} act together`
      : text`The held-out errors show a curve in ${a}`)
  );
}

function partsPassedOver({ recipe: { plan }, sample: { sample } }: Trial): Message | undefined {
  const { calendar, text: prose } = passedOver(sample.table, plan.roles);
  if (prose.length > 0) return text`The words of ${{ column: prose[0] }} were not read`;
  return calendar.length > 0
    ? text`Only the trend of ${{ column: calendar[0] }} was used, and none of its cycles`
    : undefined;
}

/** For a plain fit whose λ was tuned: says so if there is a sign that `auto` would do better. */
export function autoHint(trial: Trial, held: HeldOutFit): Notice[] {
  const { lambda, lambdas, budget, size, rule } = trial.recipe.options;
  // More shrinkage than is best leaves a pattern of its own.
  const isBest = [lambda, lambdas, budget, size].every((given) => given === undefined) && rule !== "1se";
  const sign = partsPassedOver(trial) ?? (isBest && !held.hasCopies ? patternIn(trial, held) : undefined);
  return sign ? [note("auto-may-help", text`${sign}; ${{ option: "auto" }} may do better.`)] : [];
}
