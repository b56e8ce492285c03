import * as Plot from "@observablehq/plot";
import { colors, type Point } from "@shrinkfit/plots";

export function line(points: readonly Point[], stroke: string, options: Plot.LineOptions = {}): Plot.Markish {
  return Plot.line(points, { x: "x", y: "y", stroke, strokeWidth: 2, clip: true, ...options });
}

export function dots(points: readonly Point[], color: string, options: Plot.DotOptions = {}): Plot.Markish {
  return Plot.dot(points, { x: "x", y: "y", r: 5, fill: color, stroke: colors.surface, strokeWidth: 1, ...options });
}

export function rings(points: readonly Point[], color: string, options: Plot.DotOptions = {}): Plot.Markish {
  return Plot.dot(points, { x: "x", y: "y", r: 5, stroke: color, strokeWidth: 2, ...options });
}

export function arrow(from: Point, to: Point, stroke: string, strokeWidth = 2, bend = 0): Plot.Markish {
  return Plot.arrow([0], {
    x1: from.x,
    y1: from.y,
    x2: to.x,
    y2: to.y,
    stroke,
    strokeWidth,
    bend,
    inset: bend && 7,
    headLength: 7,
    clip: true,
  });
}

/** Several lines as one mark, which is quicker to draw than one each. */
export function contours(curves: readonly Point[][], stroke: string = colors.faint): Plot.Markish {
  const gap = { x: Number.NaN, y: Number.NaN };
  return line(
    curves.flatMap((curve) => [...curve, gap]),
    stroke,
    { strokeWidth: 1 },
  );
}

const MARGINS = { marginLeft: 46, marginRight: 14, marginTop: 26, marginBottom: 40 };

/** Axes for two weights on one scale, so that angles are true. They show at least `reach` around `centre`. */
export function plane(width: number, centre: Point, reach: number, tallest = 300): Plot.PlotOptions {
  const across = width - MARGINS.marginLeft - MARGINS.marginRight;
  const up = Math.min(across, tallest);
  const wide = (reach * across) / up;
  return {
    ...MARGINS,
    height: up + MARGINS.marginTop + MARGINS.marginBottom,
    x: { label: "w₁", domain: [centre.x - wide, centre.x + wide] },
    y: { label: "w₂", domain: [centre.y - reach, centre.y + reach], grid: false },
  };
}

export function axes(): Plot.Markish {
  return [
    Plot.ruleX([0], { stroke: colors.line, strokeWidth: 1.5 }),
    Plot.ruleY([0], { stroke: colors.line, strokeWidth: 1.5 }),
  ];
}
