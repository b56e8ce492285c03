import type { Validation } from "@shrinkfit/model";
import { capitalized } from "@shrinkfit/plots/internal";
import { measureName } from "@shrinkfit/plots/text";
import { paint } from "../io/terminal.js";
import { type Block, cellText, heading, PAGE_WIDTH } from "./layout.js";

const HEIGHT = 7;
const WIDEST = 60;
const AXIS_ROOM = 16;
/** A character holds a dot in its upper or its lower half. */
const DOTS = ["˙", "."];

/** The range of scores to draw. Scores far worse than an intercept alone are cut off, or they would flatten the rest. */
function scoreRange({ mean, baseline, indexMin }: Validation): [low: number, high: number] {
  const reach = 1.5 * Math.abs(baseline.mean - mean[indexMin]);
  const finite = mean.filter(Number.isFinite);
  const near = finite.filter((score) => Math.abs(score - mean[indexMin]) <= reach);
  const shown = 2 * near.length >= finite.length ? near : finite;
  return [Math.min(...shown), Math.max(...shown)];
}

/** The curve that λ was chosen on, from the simplest model to the most complex. */
export function curve(validation: Validation): Block {
  const { mean, grid, index, indexMin, index1se, parameter, measure } = validation;
  const [low, high] = scoreRange(validation);
  if (mean.length < 3 || !(high > low)) return [];
  const width = Math.max(Math.min(WIDEST, PAGE_WIDTH - AXIS_ROOM, 4 * mean.length), 3);
  const canvas = Array.from({ length: HEIGHT }, () => new Array<string>(width).fill(" "));
  const plot = (point: number, mark?: string): void => {
    const level = Math.round(((high - mean[point]) / (high - low)) * (2 * HEIGHT - 1));
    const line = canvas[level >> 1];
    if (line && level >= 0) line[Math.round((point * (width - 1)) / (mean.length - 1))] = mark ?? DOTS[level % 2];
  };
  const dots = Math.min(width, mean.length);
  for (let dot = 0; dot < dots; dot++) plot(Math.round((dot * (mean.length - 1)) / (dots - 1)));
  const other = index === indexMin ? index1se : indexMin;
  const [chosenMark, otherMark] = [paint.green("●"), paint.cyan("○")];
  plot(other, otherMark);
  plot(index, chosenMark);

  const [top, bottom] = [cellText(high), cellText(low)];
  const margin = Math.max(top.length, bottom.length) + 2;
  const name = parameter === "size" ? "size" : "λ";
  const [first, last] = [`${name} = ${cellText(grid[0])}`, cellText(grid.at(-1))];
  const otherName = other === indexMin ? "best" : "simplest within one standard error";
  const legend = other === index ? "" : `   ${otherMark} ${otherName}, ${name} = ${cellText(grid[other])}`;
  const indent = " ".repeat(margin + 2);
  return [
    heading(`${capitalized(measureName(measure))} against ${name}`),
    ...canvas.map((line, i) => {
      const label = i === 0 ? top : i === HEIGHT - 1 ? bottom : "";
      return paint.dim(`${label.padStart(margin)} ${label ? "┤" : "│"}`) + line.join("").trimEnd();
    }),
    paint.dim(`${" ".repeat(margin)} └${"─".repeat(width)}`),
    paint.dim(`${indent}${first} ${last.padStart(width - first.length - 1)}`),
    `${indent}${chosenMark} chosen${legend}`,
  ];
}
