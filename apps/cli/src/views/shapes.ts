import type { FitResult, LevelAxis, NumberAxis, Shape, ShapeAxis } from "@shrinkfit/model";
import { pointLabel, scaleSentence, shapedColumns, thin } from "@shrinkfit/plots/internal";
import { type Cell, shorten } from "@shrinkfit/plots/text";
import { importanceCells, importanceSentence } from "./importance.js";
import { aside, type Block, cellText, grid, heading } from "./layout.js";

const MOST_SHAPES = 22;
const HEIGHTS = "▁▂▃▄▅▆▇█";
const WIDTH = 15;
const LONGEST_LABEL = 12;
const WORDS = 3;
/** A picture leaves out this share of the rows at either end, so that one far value does not flatten it. */
const TAIL = 0.005;

function sparkline(values: readonly number[], scale: readonly number[] = values): string {
  const [low, high] = [Math.min(...scale), Math.max(...scale)];
  return values
    .map((value) => HEIGHTS[Math.round(((HEIGHTS.length - 1) * (value - low)) / (high - low || 1))])
    .join("");
}

/** The first and the last point that the bulk of the rows lie between. */
function bulk({ points, shares }: NumberAxis): [number, number] {
  let below = 0;
  const reached = shares.map((share) => (below += share));
  const [first, last] = [TAIL, 1 - TAIL].map((share) => reached.findIndex((sum) => sum >= share * below));
  return last > first ? [points[first], points[last]] : [points[0], points[points.length - 1]];
}

/** A shape's values at up to `count` places along an axis: evenly spaced numbers, or levels. */
function along(axis: ShapeAxis, values: readonly number[], count: number): number[] {
  if (axis.type !== "number")
    return thin(values, count).flatMap((value, _, all) => new Array(Math.floor(count / all.length)).fill(value));
  const { points } = axis;
  const [from, to] = bulk(axis);
  return Array.from({ length: count }, (_, step) => {
    const at = from + ((to - from) * step) / (count - 1);
    const next = points.findIndex((point) => point >= at);
    if (next <= 0) return values.at(next) as number;
    const share = (at - points[next - 1]) / (points[next] - points[next - 1]);
    return values[next - 1] + share * (values[next] - values[next - 1]);
  });
}

function ends(axis: ShapeAxis): string {
  const points = axis.type === "number" ? bulk(axis) : [axis.points[0], axis.points[axis.points.length - 1]];
  return points.map((point) => pointLabel(axis, point)).join(" to ");
}

/** Levels and words have no order of their own, so they rise. */
function ranked(axis: LevelAxis, values: readonly number[]): [picture: string, range: string] {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const named = (some: number[]): string => some.map((k) => shorten(axis.points[k], LONGEST_LABEL)).join(", ");
  const count = axis.type === "word" ? WORDS : 1;
  return [
    sparkline(
      along(
        axis,
        order.map((k) => values[k]),
        WIDTH,
      ),
    ),
    `${named(order.slice(0, count))} to ${named(order.slice(-count))}`,
  ];
}

/** A pair is drawn along one axis twice: at the two places of the other where it differs most. */
function crossed([first, second]: ShapeAxis[], values: readonly number[]): [picture: string, range: string] {
  const turned = first.type !== "number" && second.type === "number";
  const [across, other] = turned ? [second, first] : [first, second];
  const size = second.points.length;
  const slices = other.points.map((_, j) => across.points.map((_, i) => values[turned ? j * size + i : i * size + j]));
  const drawn = slices.map((slice) => along(across, slice, WIDTH >> 1));
  const furthestFrom = (from: number[]): number => {
    const distances = drawn.map(
      (slice, j) => Math.sqrt(other.shares[j]) * Math.hypot(...slice.map((value, i) => value - from[i])),
    );
    return distances.indexOf(Math.max(...distances));
  };
  const one = furthestFrom(drawn[0].map(() => 0));
  const places = [one, furthestFrom(drawn[one])].sort((a, b) => a - b);
  const scale = places.flatMap((j) => drawn[j]);
  const at = places.map((j) => pointLabel(other, other.points[j])).join(" | ");
  return [
    places.map((j) => sparkline(drawn[j], scale)).join("|"),
    `at ${shorten(other.part ?? other.column, LONGEST_LABEL)} ${at}`,
  ];
}

/** A small picture of a shape, and what it runs over. Of several equations it is that of the one that moves most. */
function picture({ axes, values: all }: Shape, labels: readonly (string | undefined)[]): Cell[] {
  const reaches = all.map((own) => own.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
  const equation = reaches.indexOf(Math.max(...reaches));
  const [axis, values] = [axes[0], all[equation]];
  const [drawn, range] =
    axes.length > 1
      ? crossed(axes, values)
      : axis.type === "number" || axis.part
        ? [sparkline(along(axis, values, WIDTH)), ends(axis)]
        : ranked(axis, values);
  return [drawn, all.length > 1 ? `${range}, for ${shorten(labels[equation] ?? "", LONGEST_LABEL)}` : range];
}

/** Each column and pair by importance, with a small picture of what it adds. */
export function shapes(result: FitResult, all: boolean): Block[] {
  const columns = shapedColumns(result, all ? Infinity : MOST_SHAPES);
  const labels = result.equations.map(({ label }) => label);
  const rows = columns.flatMap((column) =>
    column.shapes.map((shape, k) => [
      shape.name,
      ...picture(shape, labels),
      ...importanceCells(k === 0 ? column : undefined, result),
    ]),
  );
  const hidden = (result.shapes?.parts.length ?? 0) - rows.length;
  const more = hidden > 0 ? aside(`… and ${cellText(hidden)} more; --all lists them.`) : [];
  const caption = `${scaleSentence(result)} A shape is what a column adds to it${result.pairImportance.length > 0 ? "; a pair's is along one column, at two values of the other" : ""}. ${importanceSentence(result)}`;
  return [
    [
      heading("Columns, by importance"),
      ...aside(caption),
      ...grid(rows, ["column", "shape", "over", "importance", ""]),
      ...more,
    ],
  ];
}
