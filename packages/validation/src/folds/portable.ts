import type { Notice } from "@shrinkfit/core";
import type { Matrix, Workspace } from "@shrinkfit/linalg/internal";
import type { PenaltySpec } from "@shrinkfit/regularizers";
import { penaltyFromSpec } from "@shrinkfit/regularizers/internal";
import type { FamilyInput } from "@shrinkfit/solvers";
import { type Response, resolveFamily, type Settings } from "@shrinkfit/solvers/internal";
import { type MeasureName, resolveMeasure } from "../measures/index.js";
import type { Job, Scoring } from "./job.js";

/** A job as data that can be posted to a worker, with the counter from which every thread claims its tasks. */
export interface PortableJob extends Omit<Job, "response" | "settings" | "scoring"> {
  response: Omit<Response, "family"> & { family: FamilyInput; classes: number };
  settings: Omit<Settings, "penalty" | "report"> & { penalty: PenaltySpec };
  scoring?: Omit<Scoring, "measure"> & { measure: MeasureName };
  id: number;
  next: Int32Array;
}

/** An error keeps its class in a structured clone, and its notice keeps the rest. */
export type Answer = { id: number; task: number } & ({ result: unknown } | { error: Error; notice: Notice });

/** The job, with its large arrays copied to shared memory. */
export function shared(job: Job, space: Workspace): Job {
  const share = (x?: Matrix): Matrix | undefined => x && { ...x, values: space.copy(x.values) };
  const parts = job.parts?.map((part) => ({ ...part, products: space.copy(part.products) }));
  return { ...job, x: share(job.x), held: share(job.held), parts };
}

/** The job must hold no function of the user's. */
export function toPortable(job: Job, id: number, next: Int32Array): PortableJob {
  const { response, scoring } = job;
  const { report: _, ...settings } = job.settings;
  return {
    ...job,
    response: { ...response, family: response.family.spec as FamilyInput, classes: response.family.classes },
    settings: { ...settings, penalty: settings.penalty.spec as PenaltySpec },
    scoring: scoring && { ...scoring, measure: scoring.measure.name as MeasureName },
    id,
    next,
  };
}

export function fromPortable(job: PortableJob): Job {
  const { response, settings, scoring } = job;
  return {
    ...job,
    response: { ...response, family: resolveFamily(response.family, response) },
    settings: { ...settings, penalty: penaltyFromSpec(settings.penalty), report: () => {} },
    scoring: scoring && { ...scoring, measure: resolveMeasure(scoring.measure) },
  };
}
