import { counted, failure, type Message, type Notice, note, text } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import type { Roles } from "./roles.js";
import { cellAt, missingRows, numbersIn, type Sample, subsample } from "./sample.js";

/** How many rows were left out, by reason. Counts from chunks add up. */
export interface Dropped {
  noTarget: number;
  /** The columns that make up the target. */
  wanted?: readonly string[];
  noWeight: number;
  incomplete: number;
  /** The columns whose gaps made rows incomplete. */
  gaps?: readonly string[];
}

export interface UsableRows {
  sample: Sample;
  dropped: Dropped;
}

function without(sample: Sample, lists: readonly number[][]): Sample {
  if (lists.every((rows) => rows.length === 0)) return sample;
  const out = new Uint8Array(sample.rows);
  for (const rows of lists) for (const row of rows) out[row] = 1;
  return subsample(
    sample,
    range(sample.rows).filter((row) => !out[row]),
  );
}

/** Throws an error that names the first missing cell of the column, if it has one. */
export function requireCells(sample: Sample, name: string, reason: Message | string): void {
  const [row] = missingRows(sample, name);
  if (row !== undefined) throw failure("missing-cell", text`${cellAt(sample, row, name)} is missing, ${reason}`);
}

function weightless(sample: Sample, name: string): number[] {
  requireCells(sample, name, "but every row needs a weight");
  const rows: number[] = [];
  numbersIn(sample, name).forEach((weight, row) => {
    if (weight === 0) rows.push(row);
    if (weight < 0)
      throw failure("negative-weight", text`${cellAt(sample, row, name)} has the negative weight ${weight}`);
  });
  return rows;
}

/** The rows that have a target, and a weight above 0. */
export function usableRows(
  all: Sample,
  roles: Omit<Roles, "features" | "dropped" | "categorical" | "keep" | "requests">,
): UsableRows {
  const wanted = [...(roles.targets ?? [roles.target]), ...(roles.event === undefined ? [] : [roles.event])];
  const labelled = without(
    all,
    wanted.map((name) => missingRows(all, name)),
  );
  const sample = roles.weights === undefined ? labelled : without(labelled, [weightless(labelled, roles.weights)]);
  for (const role of ["offset", "exposure", "start", "strata", "fold", "group", "time"] as const) {
    const name = roles[role];
    if (name !== undefined)
      requireCells(sample, name, `but every row needs its ${role === "strata" ? "stratum" : role}`);
  }
  const dropped = { wanted, noTarget: all.rows - labelled.rows, noWeight: labelled.rows - sample.rows, incomplete: 0 };
  return { sample, dropped };
}

/** Leaves out the rows with a missing cell in any of these columns, or refuses them. */
export function completeRows({ sample, dropped }: UsableRows, columns: readonly string[], refuse: boolean): UsableRows {
  if (refuse) for (const name of columns) requireCells(sample, name, text`and ${{ option: "missing" }} is error`);
  const complete = without(
    sample,
    columns.map((name) => missingRows(sample, name)),
  );
  return { sample: complete, dropped: { ...dropped, incomplete: sample.rows - complete.rows, gaps: columns } };
}

export function totalDropped({ noTarget, noWeight, incomplete }: Dropped): number {
  return noTarget + noWeight + incomplete;
}

export function droppedNotices(dropped: Dropped, column: string): Notice[] {
  const reasons: [number, Message | string][] = [
    [
      dropped.noTarget,
      (dropped.wanted ?? [column]).flatMap((name, k) => text`${k > 0 ? " or " : ""}no ${{ column: name }}`),
    ],
    [dropped.noWeight, "a weight of 0"],
    [dropped.incomplete, "a missing cell"],
  ];
  return reasons.flatMap(([count, reason]) =>
    count > 0 ? [note("rows-left-out", text`Left out ${counted(count, "row")} with ${reason}.`)] : [],
  );
}
