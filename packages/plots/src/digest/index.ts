import type { FitResult } from "@shrinkfit/model";
import { type ClassCurves, classCurves, type Residuals, residuals } from "./held-out.js";
import { type PathLines, pathLines } from "./path.js";

/** The bulky parts of a fit, reduced to what is drawn. It is plain data whose size does not grow with the table. */
export interface Digest {
  path?: PathLines;
  residuals?: Residuals;
  classes?: ClassCurves[];
}

export function digest({ details, outOfFold, labels, lambda }: FitResult): Digest {
  const path = details?.path && pathLines(details.path, lambda);
  return {
    path: path && path.lambdas.length > 1 ? path : undefined,
    ...(outOfFold && (labels ? { classes: classCurves(outOfFold, labels) } : { residuals: residuals(outOfFold) })),
  };
}
