import { labelKey } from "@shrinkfit/cells";
import type { CategoryColumn, Factor, Model, TextColumn } from "@shrinkfit/predict";
import { isCurved } from "@shrinkfit/predict/internal";
import { choose, type Expression, FIRST_LEVEL, MISSING, sum, times, UNKNOWN, when } from "../expression.js";
import type { Cells } from "./cells.js";
import { numberOf, polynomialOf, ramps } from "./numbers.js";

/** A term whose indicators of categories are still to be multiplied in. */
interface Pending {
  indicators: Factor[];
  value: Expression;
}

/** What a factor that is no curve and no category's indicator comes to. */
function factorOf(cells: Cells, factor: Factor, held: boolean): Expression {
  const { column } = factor;
  const unlessMissing = (value: Expression, missing = 0): Expression => when(cells.isMissing(column), missing, value);
  if (factor.kind === "value") return numberOf(cells, factor);
  if (factor.kind === "polynomial") return polynomialOf(cells, column, factor.degree, held);
  if (factor.kind === "wild") return unlessMissing(when(cells.isWithin(column, factor.range), 1, 0));
  if (factor.kind !== "word") return cells.shared([column, "missing"], () => unlessMissing(0, 1));
  return { kind: "word", source: cells.source(column), column: cells.column(column) as TextColumn, word: factor.word };
}

/** The curve or grid with these values at its knots, the last curve's running fastest. */
function surface([first, ...others]: Expression[][], values: number[]): Expression {
  if (!first) return values[0];
  const width = values.length / first.length;
  const rises = (k: number): number[] =>
    values.slice(k * width, (k + 1) * width).map((value, j) => value - (values[(k - 1) * width + j] ?? 0));
  return sum(first.map((ramp, k) => times(surface(others, rises(k)), ramp)));
}

/** The value of a category's indicator under each code for which it is not 0. */
function indicatorValues(column: CategoryColumn, codes: Map<string, number>, factor: Factor): [number, number][] {
  const share = ("share" in factor && factor.share) || 0;
  const labels = factor.kind === "level" ? factor.labels : [];
  return [
    [MISSING, column.indicator ? Number(factor.kind === "missing") : share],
    [UNKNOWN, column.pools ? Number(factor.kind === "other") : share],
    ...labels.flatMap((label): [number, number][] => {
      const code = codes.get(labelKey(label));
      return code ? [[code, 1]] : [];
    }),
  ];
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** Adds up terms. All those of one category become one choice by its level, so that a row computes only its own. */
function gather(cells: Cells, terms: Pending[]): Expression {
  const byCategory = new Map<string | undefined, Pending[]>();
  for (const term of terms) append(byCategory, term.indicators[0]?.column, term);
  const parts = [...byCategory].flatMap(([name, own]) => {
    if (name === undefined) return own.map(({ value }) => value);
    const column = cells.column(name) as CategoryColumn;
    const codes = new Map(column.levels.map((level, k) => [labelKey(level), FIRST_LEVEL + k]));
    const byCode = new Map<number, Pending[]>();
    for (const { indicators, value } of own) {
      for (const [code, weight] of indicatorValues(column, codes, indicators[0])) {
        if (weight !== 0) append(byCode, code, { indicators: indicators.slice(1), value: times(weight, value) });
      }
    }
    return choose(
      cells.code(column),
      [...byCode].map(([code, rest]) => [code, gather(cells, rest)]),
    );
  });
  return sum(parts);
}

/** The sum of a model's terms for one output. */
export function termsOf(cells: Cells, model: Model, output: number): Expression {
  const isIndicator = ({ column }: Factor): boolean => cells.column(column).type === "category";
  const pending = model.terms.map((term): Pending => {
    const held = isCurved(term) && !model.extrapolate;
    const curves = term.factors.flatMap((factor) => (factor.kind === "curve" ? [ramps(cells, factor)] : []));
    const plain = term.factors.filter((factor) => factor.kind !== "curve" && !isIndicator(factor));
    const values = term.coefficients.filter((_, at) => at % model.intercepts.length === output);
    return {
      indicators: term.factors.filter(isIndicator),
      value: times(surface(curves, values), ...plain.map((factor) => factorOf(cells, factor, held))),
    };
  });
  return gather(cells, pending);
}
