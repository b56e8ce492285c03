import { list, type Notice, note, text } from "@shrinkfit/core";
import type { AnyFit } from "@shrinkfit/solvers";
import { columnImportance, type Importance } from "@shrinkfit/validation";
import { targetOf } from "../data/observations.js";
import { numbersIn, subsample } from "../data/sample.js";
import { inputsOf } from "../features/plan.js";
import { fitOptions } from "../fitting/prepare.js";
import type { Trial } from "../tuning/trial.js";
import type { ColumnImportance } from "../types/explanation.js";
import type { FitResult, Term } from "../types/result.js";

/** For a sample that no fit can be made of: the variance that each column's terms add to η. */
function bySize(terms: readonly Term[], columnsOf: readonly number[][]): Importance[] {
  const sums = new Map<number, number>();
  for (const [j, { importance }] of terms.entries())
    for (const column of columnsOf[j]) sums.set(column, (sums.get(column) ?? 0) + importance ** 2);
  return Array.from(sums, ([column, importance]) => ({ columns: [column], importance })).sort(
    (a, b) => b.importance - a.importance,
  );
}

/** Names the twins that matter most together. */
function twinNotes(columns: readonly ColumnImportance[]): Notice[] {
  const sets = columns.flatMap(({ together }) => together ?? []).sort((a, b) => b.importance - a.importance);
  if (sets.length === 0) return [];
  const [{ columns: twins, importance }] = sets;
  const [named, others] = [
    twins,
    columns.flatMap(({ name, twin }) => (twin === undefined || twins.includes(name) ? [] : name)),
  ].map((names) => list(names.toSorted().map((column) => ({ column }))));
  const leading = columns.every((column) => column.importance <= importance) ? " Together they matter most." : "";
  const more = others.length > 0 ? text` Other columns with a twin: ${others}.` : "";
  const other = twins.length > 2 ? "another" : "the other";
  return [
    note(
      "twins",
      text`${named} are near twins: each stands in for ${other}, so alone each looks less important.${leading}${more}`,
    ),
  ];
}

/** How much worse the model gets without each of the table's columns, and without each pair. */
export function rankColumns(
  { recipe, learned, job, sample }: Trial,
  fit: AnyFit,
  terms: readonly Term[],
): Pick<FitResult, "columnImportance" | "pairImportance" | "notices"> {
  const { plan, layout } = recipe;
  const names = inputsOf(plan);
  const places = new Map(names.map((name, place) => [name, place]));
  const ofUse = plan.used.map(({ inputs }) => inputs.map((name) => places.get(name) as number));
  const columnsOf = learned.kept.map((k) => {
    const all = layout.terms[k].flatMap(([j]) => ofUse[plan.features[j].column]);
    return all.length > 1 ? [...new Set(all)].sort((a, b) => a - b) : all;
  });
  const isNumber = (name: string): boolean =>
    plan.columns.some((state) => state.name === name && state.type === "number");
  const valuesOf = (column: number, rows: Int32Array): Float64Array | undefined =>
    isNumber(names[column]) ? numbersIn(subsample(sample.sample, rows), names[column]) : undefined;
  const bendable = recipe.options.auto ? valuesOf : undefined;
  const found = job
    ? columnImportance(job.prepared.x, targetOf(job.data), fit, {
        ...fitOptions(recipe, job.data),
        columnsOf,
        bendable,
      })
    : bySize(terms, columnsOf);
  // A pair is named in the order in which it was asked for.
  const pairs = new Map(
    ofUse.filter((own) => own.length > 1).map((own) => [String(own.toSorted((a, b) => a - b)), own]),
  );
  const named = found.map(({ columns: own, importance, twin, together }): ColumnImportance => {
    const columns = (pairs.get(String(own)) ?? own).map((place) => names[place]);
    const alone = { name: columns.join(" × "), columns, importance };
    if (twin === undefined || !together) return alone;
    return { ...alone, twin: names[twin], together: { ...together, columns: together.columns.map((at) => names[at]) } };
  });
  const singles = named.filter(({ columns }) => columns.length === 1);
  const listed = new Set(singles.map(({ name }) => name));
  const unused = [...new Set([...names, ...plan.leftOut.flatMap(({ inputs }) => inputs)])]
    .filter((name) => !listed.has(name))
    .map((name) => ({ name, columns: [name], importance: 0 }));
  return {
    columnImportance: [...singles, ...unused],
    pairImportance: named.filter(({ columns, importance }) => columns.length > 1 && importance > 0),
    notices: twinNotes(singles),
  };
}
