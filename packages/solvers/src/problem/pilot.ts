import type { Matrix } from "@shrinkfit/linalg";
import type { FamilySpec } from "../families/family.js";
import type { Pilot } from "../families/kind.js";
import { resolveFamily } from "../families/resolve.js";
import type { FitOptions } from "../options.js";
import { solvePaths } from "../path/run.js";
import { predictLinks } from "../predict.js";
import type { Response } from "./rows.js";
import { checkSettings } from "./settings.js";

/** Quick lasso fits, from which a family learns its parameters. */
export function pilotOf(x: Matrix, response: Response, { intercept, threads, signal }: FitOptions): Pilot<object> {
  const settings = checkSettings({ intercept, threads, signal, tolerance: 1e-6 }, x.columns);
  return {
    ...response,
    noiseLevel: Math.sqrt(Math.log(x.columns + 1) / x.rows),
    links(values, lambda) {
      const family = resolveFamily({ kind: response.family.name, ...values } as FamilySpec, response.family);
      const [{ solutions }] = solvePaths({ ...response, x, family }, settings, { lambdas: [lambda] });
      return predictLinks(solutions, x, response.offset)[0];
    },
  };
}
