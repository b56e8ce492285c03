import type { Workspace } from "@shrinkfit/linalg";
import { type PenaltySpec, penaltyFromSpec } from "@shrinkfit/regularizers";
import { type FamilyInput, type Response, resolveFamily, type Settings } from "@shrinkfit/solvers";
import { type MeasureName, resolveMeasure } from "../measures/index.js";
import type { MatrixJob } from "./fold.js";
import type { FoldResult } from "./types.js";

/** A job as data that can be posted to a worker, with the counter from which every thread claims folds. */
export interface PortableJob extends Omit<MatrixJob, "response" | "settings" | "measure"> {
  response: Omit<Response, "family"> & { family: FamilyInput; classes: number };
  settings: Omit<Settings, "penalty" | "report"> & { penalty: PenaltySpec };
  measure: MeasureName;
  id: number;
  next: Int32Array;
}

export type Answer = { id: number; fold: number } & ({ result: FoldResult } | { error: Error });

/** The job, which must hold no function of the user's, with its large arrays moved to shared memory. */
export function toPortable(job: MatrixJob, space: Workspace, id: number): PortableJob {
  const { x, parts, response, measure } = job;
  const { report: _, ...settings } = job.settings;
  return {
    ...job,
    x: x && { ...x, values: space.copy(x.values) },
    parts: parts?.map((part) => ({ ...part, products: space.copy(part.products) })),
    response: { ...response, family: response.family.spec as FamilyInput, classes: response.family.classes },
    settings: { ...settings, threads: 1, penalty: settings.penalty.spec as PenaltySpec },
    measure: measure.name as MeasureName,
    id,
    next: new Int32Array(new SharedArrayBuffer(4)),
  };
}

export function fromPortable(job: PortableJob): MatrixJob {
  const { response, settings } = job;
  return {
    ...job,
    response: { ...response, family: resolveFamily(response.family, response) },
    settings: { ...settings, penalty: penaltyFromSpec(settings.penalty), report: () => {} },
    measure: resolveMeasure(job.measure),
  };
}
