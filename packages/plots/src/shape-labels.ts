import type { ShapeAxis } from "@shrinkfit/model";
import { shorten } from "./format.js";

const LONGEST_LABEL = 12;
const DAY = 86_400_000;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** The parts of a date that are not read as plain numbers: their words, and where an axis has its ticks. */
export const DATE_PARTS: ReadonlyMap<string | undefined, { label(point: number): string; ticks: number[] }> = new Map([
  ["weekday", { label: (point: number) => WEEKDAYS[Math.round(point) % 7], ticks: [...WEEKDAYS.keys()] }],
  [
    "time of year",
    {
      label: (point: number) => new Date(Math.min(point, 364) * DAY).toUTCString().slice(5, 11).replace(/^0/, ""),
      ticks: [0, 90, 181, 273],
    },
  ],
]);

/** A point of a shape's axis, as a reader would write it: a level, a date, a weekday or a short number. */
export function pointLabel(axis: ShapeAxis, point: number | string): string {
  if (typeof point === "string") return shorten(point, LONGEST_LABEL);
  if (axis.type === "number" && axis.dates) return new Date(point).toISOString().slice(0, 10);
  return DATE_PARTS.get(axis.part)?.label(point) ?? String(Number(point.toPrecision(Math.abs(point) < 1000 ? 3 : 4)));
}
