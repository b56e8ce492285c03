import { type NamedPenalty, penaltyKind } from "@shrinkfit/regularizers/internal";
import type { ModelOptions, PenaltyName } from "../types/options.js";

/** One point of the search over degree × penalty × l1Ratio. */
export interface Setting {
  degree: number;
  penalty: PenaltyName;
  l1Ratio?: number;
}

function asList<Value>(value: Value | readonly Value[]): Value[] {
  return [...new Set(Array.isArray(value) ? value : [value])];
}

/** An option that only one penalty has is enough to choose it. */
export function penaltiesOf(options: ModelOptions): PenaltyName[] {
  if (options.penalty !== undefined) return asList(options.penalty);
  if (options.l1Ratio !== undefined) return ["elastic-net"];
  if (options.method === "gradient-descent") return ["ridge"];
  if (options.size !== undefined) return ["best-subset"];
  return [options.relax === undefined ? "lasso" : "relaxed-lasso"];
}

export function penaltyKindsOf(options: ModelOptions): NamedPenalty[] {
  return penaltiesOf(options).map(penaltyKind);
}

/** The simplest come first, since the one-standard-error rule takes the first that is good enough. */
export function listSettings(options: ModelOptions): Setting[] {
  const settingsOf = (degree: number, { name: penalty, parameters }: NamedPenalty): Setting[] => {
    if (!parameters.l1Ratio) return [{ degree, penalty }];
    const ratios = asList(options.l1Ratio ?? (parameters.l1Ratio.default as number)).sort((a, b) => b - a);
    return ratios.map((l1Ratio) => ({ degree, penalty, l1Ratio }));
  };
  const degrees = asList(options.degree ?? 1).sort((a, b) => a - b);
  return degrees.flatMap((degree) => penaltyKindsOf(options).flatMap((kind) => settingsOf(degree, kind)));
}

/** The λ to assess, falling; absent for an automatic grid. */
export function gridOf({ lambda, lambdas }: ModelOptions): number[] | undefined {
  return lambda === undefined ? lambdas && asList(lambdas).sort((a, b) => b - a) : [lambda];
}
