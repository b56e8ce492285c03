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

/** The simplest come first, since the one-standard-error rule takes the first that is good enough. */
export function listSettings(options: ModelOptions): Setting[] {
  const ratios = asList(options.l1Ratio ?? 0.5).sort((a, b) => b - a);
  return asList(options.degree ?? 1)
    .sort((a, b) => a - b)
    .flatMap((degree) =>
      penaltiesOf(options).flatMap((penalty): Setting[] =>
        penalty === "elastic-net" ? ratios.map((l1Ratio) => ({ degree, penalty, l1Ratio })) : [{ degree, penalty }],
      ),
    );
}

/** The λ to assess, falling; absent for an automatic grid. */
export function gridOf({ lambda, lambdas }: ModelOptions): number[] | undefined {
  return lambda === undefined ? lambdas && asList(lambdas).sort((a, b) => b - a) : [lambda];
}
