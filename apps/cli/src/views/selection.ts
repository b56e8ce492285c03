import type { RankedTerm, Selection } from "@shrinkfit/model";
import type { Cell } from "@shrinkfit/plots/text";
import { aside, cellText, firstOf, grid, heading, page, rowsUsed } from "./layout.js";

const MOST_FEATURES = 25;

function standing({ rank, selected }: { rank?: number; selected: boolean } = { selected: false }): string {
  return `${rank ?? "–"}${selected ? " ✓" : "  "}`;
}

export function selectionView(selection: Selection, options: { target: string; title: string; all?: boolean }): string {
  const { filter, wrapper, lambda, terms } = selection;
  const columns: [head: string, cell: (term: RankedTerm) => Cell, shown?: boolean][] = [
    ["feature", (term) => term.name],
    ["filter", (term) => String(term.filter.rank)],
    ["score", (term) => term.filter.score],
    ["wrapper", (term) => standing(term.wrapper), wrapper !== "none"],
    ["L1", (term) => standing(term.l1)],
    ["enters at λ", (term) => term.l1.entersAt ?? "–"],
    ["stability", (term) => `${Math.round(100 * (term.stability ?? 0))}%`, terms[0]?.stability !== undefined],
  ];
  const used = columns.filter(([, , shown = true]) => shown);
  const [listed, more] = firstOf(terms, MOST_FEATURES, options.all);
  const kept = (isKept: (term: RankedTerm) => boolean | undefined): string =>
    `keeps ${cellText(terms.filter(isKept).length)} of ${cellText(terms.length)}`;
  const facts = [
    ["rows", rowsUsed(selection.rows)],
    ["filter", filter],
    ["wrapper", wrapper === "none" ? wrapper : `${wrapper} selection ${kept((term) => term.wrapper?.selected)}`],
    ["L1", `λ = ${cellText(lambda)} ${kept((term) => term.l1.selected)}`],
  ];
  return page(
    [heading(`Features for ${options.target} in ${options.title}`), ...grid(facts)],
    [
      ...grid(
        listed.map((term) => used.map(([, cell]) => cell(term))),
        used.map(([head]) => head),
      ),
      ...more,
    ],
    aside(
      "Each method ranks from 1, and ✓ marks what it keeps. Stability is the share of resamples in which the lasso keeps a feature.",
    ),
  );
}
