import type { FitResult } from "@shrinkfit/model";
import { max, sort } from "d3-array";

/** One coefficient along the path. */
export interface PathLine {
  name: string;
  /** Coefficient × standard deviation, one per λ. */
  values: number[];
}

/** What `pathFigure` draws. */
export interface PathLines {
  lambdas: number[];
  /** The largest first. */
  lines: PathLine[];
  /** How many lines the whole path has. */
  total: number;
}

const MOST_LINES = 40;

/** The largest standardized paths: by size at `lambda`, then by their peak. Nothing, if there is no line to draw. */
export function pathLines({ details, lambda }: Pick<FitResult, "details" | "lambda">): PathLines | undefined {
  const { lambdas = [], terms = [] } = details?.path ?? {};
  const shown = lambdas.flatMap((value, index) => (value > 0 ? [index] : []));
  if (shown.length < 2) return undefined;
  const chosen = lambdas.findLastIndex((value, index) => index === 0 || value >= lambda);
  const ranked = sort(
    terms,
    ({ coefficients, sd }) => -Math.abs(coefficients[chosen] * sd),
    ({ coefficients, sd }) => -(max(coefficients, Math.abs) ?? 0) * sd,
  );
  return {
    lambdas: shown.map((index) => lambdas[index]),
    lines: ranked.slice(0, MOST_LINES).map(({ name, label, sd, coefficients }) => ({
      name: label === undefined ? name : `${name} (${label})`,
      values: shown.map((index) => coefficients[index] * sd),
    })),
    total: terms.length,
  };
}
