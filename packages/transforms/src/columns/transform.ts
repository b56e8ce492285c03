import { failure, show } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput } from "@shrinkfit/linalg/internal";
import { type Behaviour, defineTransform, type State, type Transform } from "../transform.js";
import { assemble, denseValues, type Vector, vectorOf } from "../vector.js";
import type { ColumnKind, ColumnState } from "./kind.js";
import { kindOf } from "./kinds.js";
import type { Labels, Rows } from "./rows.js";
import { totalWeight } from "./spread.js";
import { type ColumnStatistics, describeColumn } from "./statistics.js";

/** One column of texts, in which `null` is a missing one. */
export type Texts = readonly (string | null | undefined)[];

/** What a kind of column has learned of a matrix, or of some texts. */
export interface ColumnsState extends State {
  kind: "columns";
  /** In the order of the output. One without a state passes its column through. In `names`, `{j}` is input j's name. */
  parts: { columns: number[]; state?: ColumnState; names: string[] }[];
  sparse: boolean;
}

type Cells = Pick<Matrix, "rows" | "columns"> & Omit<Rows, "weights"> & { sparse: boolean };

const nameAt = (column: number): string => `{${column}}`;

function labelsOf(cells: Texts): Labels {
  const codeOf = new Map<string, number>();
  const codes = Int32Array.from(cells, (cell) =>
    cell ? (codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1) : -1,
  );
  return { levels: [...codeOf.keys()], codes };
}

function read(input: MatrixInput | Texts): Cells {
  if (Array.isArray(input) && input.every((cell) => typeof (cell ?? "") === "string")) {
    const labels = labelsOf(input);
    const numbers = (): never => {
      throw failure("bad-input", "this transform takes a matrix of numbers, but got texts", TypeError);
    };
    return { rows: input.length, columns: 1, count: input.length, sparse: true, numbers, labels: () => labels };
  }
  const x = asMatrix(input as MatrixInput);
  const numbers = (name: string): Vector => vectorOf(x, Number(name.slice(1, -1)));
  const labels = (name: string): Labels =>
    labelsOf(Array.from(denseValues(numbers(name), x.rows), (code) => (Number.isNaN(code) ? null : String(code))));
  return { rows: x.rows, columns: x.columns, count: x.rows, sparse: x.kind === "sparse", numbers, labels };
}

export const encoding: Behaviour<ColumnsState, MatrixInput | Texts, Cells> = {
  read,
  apply({ parts, sparse }, cells) {
    const vectors = parts.flatMap(({ state, names }) =>
      state ? kindOf(state).encode(state, cells) : [cells.numbers(names[0])],
    );
    return assemble(vectors, {
      kind: sparse || cells.sparse ? "sparse" : "dense",
      rows: cells.rows,
      columns: vectors.length,
    });
  },
  names: ({ parts }, inputNames) =>
    parts.flatMap(({ names }) => names.map((name) => name.replace(/\{(\d+)\}/g, (_, j) => inputNames[j]))),
};

export interface ColumnUse {
  /** The columns that the kind is given, by default each one alone. One alone is replaced, and several are added to. */
  groups?: readonly (readonly number[])[];
  /** What a column holds. */
  typeOf(column: number): ColumnStatistics["type"];
  /** Those of the kind, for a group. */
  settingsOf?(columns: readonly number[]): object;
  sparse?: boolean;
}

/** A kind of column as a transform of its own. It learns and encodes just as it does in a model. */
export function columnTransform<Input extends MatrixInput | Texts = MatrixInput>(
  kind: ColumnKind,
  { groups, typeOf, settingsOf, sparse = false }: ColumnUse,
): Transform<ColumnsState, Input> {
  return defineTransform(encoding, (cells, { weights }) => {
    const rows = { ...cells, weights };
    const learn = (columns: readonly number[]): ColumnsState["parts"] => {
      const absent = columns.find((j) => !(Number.isInteger(j) && j >= 0 && j < cells.columns));
      if (absent !== undefined)
        throw failure("bad-option", `x has ${cells.columns} columns, so no column ${show(absent)}`, RangeError);
      const statistics = columns.map((j) => describeColumn(rows, { name: nameAt(j), type: typeOf(j) }));
      const { state, features } = kind.learn({
        rows: rows.count,
        weight: totalWeight(rows.count, weights),
        statistics,
        sums: kind.sums?.of(rows, columns.map(nameAt), statistics),
        settings: { minRows: 1, keep: true, ...settingsOf?.(columns) },
      });
      return state ? [{ columns: [...columns], state, names: features.map(({ name }) => name) }] : [];
    };
    const isUsedAlone = (j: number): boolean => groups?.some((group) => group.length === 1 && group[0] === j) ?? true;
    const inPlace = Array.from({ length: cells.columns }, (_, j) =>
      isUsedAlone(j) ? learn([j]) : [{ columns: [j], names: [nameAt(j)] }],
    );
    const added = (groups ?? []).filter((group) => group.length > 1 || !inPlace[group[0]]).map(learn);
    return { kind: "columns", inputs: cells.columns, parts: [...inPlace, ...added].flat(), sparse };
  });
}
