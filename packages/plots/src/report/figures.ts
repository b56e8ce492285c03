import type { FitResult } from "@shrinkfit/model";
import { type HeldOut, importantTerms, pathLines } from "../digest/index.js";
import type { Figure } from "../figure.js";
import { importanceFigure } from "../figures/bars.js";
import { curveFigure, descentFigure } from "../figures/curve.js";
import { heldOutFigures } from "../figures/held-out.js";
import { complexityFigure, objectiveFigure, pathFigure } from "../figures/path.js";
import { validationFigure } from "../figures/validation.js";

/** Every figure that this fit has the data for, by section. */
export function reportFigures(result: FitResult, held: HeldOut): { fit: Figure[]; diagnostics: Figure[] } {
  const { details, validation, descent, lambda } = result;
  const lines = pathLines(result);
  const path = lines && details?.path;
  const fit = [
    details?.curve && curveFigure(details.curve, result),
    lines && pathFigure(lines, lambda),
    validation && validation.grid.length > 1 ? validationFigure(validation) : undefined,
    importanceFigure(importantTerms(result.terms)),
    ...heldOutFigures(held),
  ];
  const diagnostics = [
    path && complexityFigure(path, lambda),
    path && objectiveFigure(path, lambda),
    descent && descentFigure(descent),
  ];
  return {
    fit: fit.filter((figure) => figure !== undefined),
    diagnostics: diagnostics.filter((figure) => figure !== undefined),
  };
}
