import type { FitResult } from "@shrinkfit/model";
import { formatNumber, measureName } from "../format.js";
import type { Tile } from "./components.js";

function scoreTiles({ validation, nested }: FitResult): Tile[] {
  const tiles: Tile[] = [];
  if (validation) {
    const { score, baseline, measure } = validation;
    const error = score.standardError > 0 ? `± ${formatNumber(score.standardError)}; ` : "";
    const hint = `${error}intercept alone ${formatNumber(baseline.mean)}`;
    tiles.push({ label: measureName(measure), value: score.mean, hint });
  }
  if (nested) {
    const hint = `± ${formatNumber(nested.standardError)}; ${nested.folds} outer folds`;
    tiles.push({ label: `nested ${measureName(nested.measure)}`, value: nested.mean, hint });
  }
  return tiles;
}

/** The few figures that describe a fit. */
export function summaryTiles(result: FitResult): Tile[] {
  const { rows, family, penalty, degree, subset } = result;
  const method = `${family}, ${penalty}`;
  return [
    { label: "rows used", value: rows.used, hint: `${rows.dropped ? formatNumber(rows.dropped) : "none"} left out` },
    subset
      ? {
          label: "subset size",
          value: subset.size,
          hint: `${method}, ${subset.optimal ? "proven" : "not proven"} best`,
        }
      : { label: "λ", value: result.lambda, hint: method },
    {
      label: "features kept",
      value: result.nonZeros,
      hint: `of ${formatNumber(result.terms.length)}${degree > 1 ? `, at degree ${degree}` : ""}`,
    },
    ...scoreTiles(result),
  ];
}
