import type { FitResult } from "@shrinkfit/model";
import { type HeldOut, importantColumns, pathLines, shapedColumns } from "../digest/index.js";
import type { Figure } from "../figure.js";
import { columnImportanceFigure } from "../figures/bars.js";
import { curveFigure, descentFigure } from "../figures/curve.js";
import { heldOutFigures } from "../figures/held-out.js";
import { complexityFigure, objectiveFigure, pathFigure } from "../figures/path.js";
import { ratioFigure } from "../figures/ratios.js";
import { shapeFigure, shapeScale } from "../figures/shapes.js";
import { validationFigure } from "../figures/validation.js";

const MOST_SHAPES = 18;

function present(figures: (Figure | false | undefined)[]): Figure[] {
  return figures.filter((figure) => typeof figure === "object");
}

/** Every figure that this fit has the data for, by section. */
export function reportFigures(result: FitResult, held: HeldOut): Record<"fit" | "shapes" | "diagnostics", Figure[]> {
  const { details, validation, descent, lambda, shapes } = result;
  const lines = pathLines(result);
  const path = lines && details?.path;
  const shown = shapedColumns(result, MOST_SHAPES).flatMap((column) => column.shapes);
  return {
    fit: present([
      details?.curve && curveFigure(details.curve, result),
      columnImportanceFigure(importantColumns(result)),
      !shapes && ratioFigure(result),
      ...heldOutFigures(held),
      validation && validation.grid.length > 1 && validationFigure(validation),
      !shapes && lines && pathFigure(lines, lambda),
    ]),
    shapes: shown.map((shape) => shapeFigure(shape, shapeScale(result))),
    diagnostics: present([
      path && complexityFigure(path, lambda),
      path && objectiveFigure(path, lambda),
      descent && descentFigure(descent),
    ]),
  };
}
