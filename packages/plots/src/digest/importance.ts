import type { ColumnImportance, FitResult, Shape, Term } from "@shrinkfit/model";
import { sort } from "d3-array";

/** The terms with the largest standardized coefficients. */
export interface Ranking {
  /** The most important first. */
  terms: Term[];
  /** How many terms the model has. */
  total: number;
}

/** The columns and pairs that the model would miss most. */
export interface ColumnRanking {
  /** The most important first. */
  columns: ColumnImportance[];
  /** How many of them the model uses. */
  total: number;
  /** What `importance` is a rise of. */
  measure: string;
}

/** A column or a pair, with the shapes of what it adds. A timestamp has several. */
export interface ShapedColumn extends ColumnImportance {
  shapes: Shape[];
}

const MOST_BARS = 12;

/** What `importanceFigure` draws. */
export function importantTerms(terms: readonly Term[]): Ranking {
  const kept = terms.filter(({ coefficient }) => coefficient !== 0);
  return { terms: sort(kept, ({ importance }) => -importance).slice(0, MOST_BARS), total: kept.length };
}

function columnsAndPairs({ columnImportance, pairImportance }: FitResult): ColumnImportance[] {
  return sort([...columnImportance, ...pairImportance], ({ importance }) => -importance);
}

/** What `columnImportanceFigure` draws: the first `most` of the columns and pairs that the model uses. */
export function importantColumns(result: FitResult, most: number = MOST_BARS): ColumnRanking {
  const used = columnsAndPairs(result).filter(({ importance, twin }) => importance > 0 || twin !== undefined);
  return { columns: used.slice(0, most), total: used.length, measure: result.about.loss };
}

/** The share of the room that goes to one shape for each of the first columns. */
const FOR_FIRSTS = 0.7;

/** The largest shape of each of the first columns, and then the largest of the others, up to `most`. */
function mainShapes(columns: readonly ShapedColumn[], most: number): ShapedColumn[] {
  const firsts = columns.flatMap(({ shapes }) => shapes.slice(0, 1)).slice(0, FOR_FIRSTS * most);
  const bySize = sort(
    columns.flatMap(({ shapes }) => shapes),
    ({ importance }) => -importance,
  );
  const main = new Set([...new Set([...firsts, ...bySize])].slice(0, most));
  return columns.map((column) => ({ ...column, shapes: column.shapes.filter((shape) => main.has(shape)) }));
}

/** The columns and pairs that have shapes, the most important first. Beyond `most` shapes, only the main ones are kept. */
export function shapedColumns(result: FitResult, most: number = Infinity): ShapedColumn[] {
  const keyOf = (columns: readonly string[]): string => JSON.stringify([...new Set(columns)].sort());
  const shapes = new Map<string, Shape[]>();
  for (const shape of result.shapes?.parts ?? []) {
    const key = keyOf(shape.axes.map(({ column }) => column));
    shapes.set(key, [...(shapes.get(key) ?? []), shape]);
  }
  const all = columnsAndPairs(result).map((column) => ({ ...column, shapes: shapes.get(keyOf(column.columns)) ?? [] }));
  const kept = (result.shapes?.parts.length ?? 0) > most ? mainShapes(all, most) : all;
  return kept.filter((column) => column.shapes.length > 0);
}
