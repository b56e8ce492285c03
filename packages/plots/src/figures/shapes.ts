import * as Plot from "@observablehq/plot";
import type { FitResult, LevelAxis, NumberAxis, Shape, ShapeAxis } from "@shrinkfit/model";
import { cross, extent, max, range, sort } from "d3-array";
import { thin } from "../digest/thin.js";
import type { Figure, LegendEntry } from "../figure.js";
import { firstOf, formatNumber, shorten } from "../format.js";
import { DATE_PARTS, pointLabel } from "../shape-labels.js";
import { colors, seriesColors } from "../theme.js";
import { namedRows, position, zeroLine } from "./marks.js";

const MOST_LEVELS = 14;
const MOST_CELLS = 25;
/** The spread of the data fills this share of a curve's height. */
const SPREAD_HEIGHT = 0.16;

/** What a shape's values mean. */
export interface ShapeScale {
  /** Such as "log of price". */
  scale: string;
  /** The class or the target of each equation, if there are several. */
  equations?: readonly (string | undefined)[];
}

/** What `shapeFigure` needs to know of a fit. */
export function shapeScale({ about, equations }: Pick<FitResult, "about" | "equations">): ShapeScale {
  return { scale: about.scale, equations: equations.length > 1 ? equations.map(({ label }) => label) : undefined };
}

type Drawing = Omit<Figure, "title">;

function axisName({ column, part }: ShapeAxis): string {
  return shorten(part ?? column, 40);
}

function numberScale(axis: NumberAxis): Plot.ScaleOptions {
  if (axis.dates) return { label: null, type: "utc", tickFormat: undefined };
  const part = DATE_PARTS.get(axis.part);
  return { label: axisName(axis), ...(part && { ticks: part.ticks, tickFormat: part.label }) };
}

/** The stretch that is nearest to each point. */
function stretches({ points }: NumberAxis): [from: number, to: number][] {
  return points.map((point, k) => [(point + (points[k - 1] ?? point)) / 2, (point + (points[k + 1] ?? point)) / 2]);
}

function seriesLegend({ equations = [] }: ShapeScale, shape?: LegendEntry["shape"]): LegendEntry[] {
  return equations
    .slice(0, seriesColors.length)
    .map((name = "", k) => ({ label: shorten(name, 28), color: seriesColors[k], shape }));
}

function curve({ values, missing }: Shape, axis: NumberAxis, about: ShapeScale): Drawing {
  const series = values.slice(0, seriesColors.length);
  const [low = 0, high = 0] = extent(series.flat());
  const height = SPREAD_HEIGHT * (high - low || 1);
  const floor = low - height;
  const bars = stretches(axis).map(([x1, x2], k) => ({ x1, x2, density: axis.shares[k] / (x2 - x1 || 1) }));
  const densest = max(bars, ({ density }) => density) || 1;
  // The root keeps thin tails visible beside a value that many rows share.
  const y2 = ({ density }: { density: number }): number => floor + height * Math.sqrt(density / densest);
  return {
    caption: missing?.length === 1 ? `A missing cell adds ${formatNumber(missing[0])}.` : undefined,
    legend: seriesLegend(about),
    plot: () => ({
      x: numberScale(axis),
      y: { label: `adds to ${shorten(about.scale, 50)}` },
      marks: [
        Plot.rect(bars, {
          x1: "x1",
          x2: "x2",
          y1: floor,
          y2,
          fill: colors.faint,
          fillOpacity: 0.45,
          shapeRendering: "crispEdges",
        }),
        zeroLine(),
        series.map((y, k) => Plot.line(y, { x: axis.points, y, stroke: seriesColors[k], strokeWidth: 2.5 })),
      ],
    }),
  };
}

/** The positions of the levels that move the most rows the furthest, in their own order. */
function tellingLevels({ shares }: LevelAxis, size: (level: number) => number, most: number): number[] {
  return sort(sort(shares.keys(), (k) => -size(k) * Math.sqrt(shares[k])).slice(0, most));
}

function levels({ values, missing }: Shape, axis: LevelAxis, about: ShapeScale): Drawing {
  const series = values.slice(0, seriesColors.length);
  const telling = tellingLevels(axis, (k) => max(series, (own) => Math.abs(own[k])) ?? 0, MOST_LEVELS);
  // The parts of a date, such as the weekdays, have an order of their own.
  const shown = axis.part ? telling : sort(telling, (k) => -series[0][k]);
  const names = [...shown.map((k) => axis.points[k]), ...(missing ? ["(missing)"] : [])];
  const rows = series.map((own, c) => [...shown.map((k) => own[k]), ...(missing ? [missing[c]] : [])]);
  const fill = (value: number): string => (value < 0 ? colors.orange : colors.blue);
  return {
    caption: firstOf(shown.length, axis.points.length).replace("first", "most telling").trim() || undefined,
    legend: seriesLegend(about, "dot"),
    plot: (width) => ({
      ...namedRows(names, width),
      insetBottom: names.length < 4 ? 50 : 0,
      x: { label: `adds to ${shorten(about.scale, 50)}`, labelAnchor: "right", grid: true, nice: true },
      color: { type: "identity" },
      marks: [
        rows.length === 1
          ? Plot.barX(rows[0], { x: Plot.identity, y: position, fill, rx: 2 })
          : rows.map((own, c) => Plot.dot(own, { x: Plot.identity, y: position, r: 4, fill: seriesColors[c] })),
        Plot.ruleX([0], { stroke: colors.muted }),
      ],
    }),
  };
}

/** One side of a heat map: the points that are drawn, and a label for each. Numbers are spaced by rank, as their knots are. */
function side(axis: ShapeAxis): { shown: number[]; label(k: number): string } {
  const shown =
    axis.type === "number" ? thin(range(axis.points.length), MOST_CELLS) : tellingLevels(axis, () => 1, MOST_LEVELS);
  return { shown, label: (k) => pointLabel(axis, axis.points[k]) };
}

function heatMap({ values, axes }: Shape, { equations }: ShapeScale): Drawing {
  const strength = (own: number[]): number => max(own, Math.abs) ?? 0;
  const [equation] = sort(values.keys(), (c) => -strength(values[c]));
  // Labels have room only up the side.
  const [across, up] = axes[0].type !== "number" && axes[1].type === "number" ? [1, 0] : [0, 1];
  const sides = axes.map(side);
  const cells = cross(sides[0].shown, sides[1].shown, (i, j) => ({
    at: [i, j],
    value: values[equation][i * axes[1].points.length + j],
  }));
  const [low = 0, high = 0] = extent(cells, ({ value }) => value);
  const reach = Math.max(-low, high) || 1;
  const longest = (a: number): number => max(sides[a].shown, (k) => sides[a].label(k).length) ?? 1;
  const band = (a: number, ticks: number): Plot.ScaleOptions => ({
    type: "band",
    label: axisName(axes[a]),
    domain: sides[a].shown,
    ticks: sides[a].shown.filter((_, k, all) => k % Math.ceil(all.length / ticks) === 0),
    tickFormat: sides[a].label,
    padding: 0,
    grid: false,
  });
  return {
    caption: equations && `For ${equations[equation]}.`,
    legend: [
      { label: `adds ${formatNumber(low)}`, color: colors.orange, shape: "dot" },
      { label: `adds ${formatNumber(high)}`, color: colors.blue, shape: "dot" },
    ],
    plot: (width) => ({
      marginLeft: 14 + 7 * longest(up),
      x: { ...band(across, (width - 80) / (7 * longest(across) + 14)), labelOffset: 36 },
      y: {
        ...band(up, axes[up].type === "number" ? 8 : MOST_LEVELS),
        reverse: axes[up].type === "number",
        labelAnchor: "top",
      },
      color: { type: "identity" },
      opacity: { type: "identity" },
      marks: [
        Plot.cell(cells, {
          x: ({ at }) => at[across],
          y: ({ at }) => at[up],
          fill: ({ value }) => (value < 0 ? colors.orange : colors.blue),
          fillOpacity: ({ value }) => Math.round((100 * Math.abs(value)) / reach) / 100,
          shapeRendering: "crispEdges",
        }),
      ],
    }),
  };
}

/** A curve over the spread of its data, a category's levels or a text's words as bars, or a pair as a heat map. */
export function shapeFigure(shape: Shape, scale: ShapeScale): Figure {
  const [axis, second] = shape.axes;
  if (second) return { title: shape.name, ...heatMap(shape, scale) };
  return { title: shape.name, ...(axis.type === "number" ? curve(shape, axis, scale) : levels(shape, axis, scale)) };
}
