import type { Cutoff, FitResult } from "@shrinkfit/model";
import { formatNumber } from "../format.js";
import { measureMeaning, measureName } from "../measures.js";
import type { Tile } from "./components.js";

function measureTile(measure: string, value: number, hint?: string): Tile {
  return { label: measureName(measure), value, hint, meaning: measureMeaning(measure) };
}

function scoreTiles({ validation, nested, shapes, model }: FitResult): Tile[] {
  const tiles: Tile[] = [];
  if (validation) {
    const { score, baseline, measure } = validation;
    const hints = [
      model.smearing !== undefined && "of the logarithm",
      score.standardError > 0 && `± ${formatNumber(score.standardError)}`,
      shapes?.straightLine && `straight line ${formatNumber(shapes.straightLine.mean)}`,
      `intercept alone ${formatNumber(baseline.mean)}`,
    ];
    tiles.push(measureTile(measure, score.mean, hints.filter(Boolean).join("; ")));
  }
  if (nested) {
    const hint = `± ${formatNumber(nested.standardError)}; ${nested.folds} outer folds`;
    tiles.push({ label: `nested ${measureName(nested.measure)}`, value: nested.mean, hint });
  }
  return tiles;
}

function cutoffTile({ probability, rule }: Cutoff): Tile {
  const [ofAlarm, ofMiss] = rule?.slice("cost=".length).split(":") ?? [];
  const aims: Record<string, string> = { f1: "the best F1", balanced: "the best balanced accuracy" };
  const aim =
    rule && (aims[rule] ?? `the least cost, at ${ofAlarm} for a false positive and ${ofMiss} for a false negative`);
  const meaning = "The probability from which on the positive class is predicted.";
  return { label: "cutoff", value: probability, hint: aim ? `chosen for ${aim}` : "as given", meaning };
}

/** The cutoff, and the measures of the held-out predictions other than the one that λ was chosen by. */
export function heldOutTiles({
  heldOut = {},
  heldOutByTarget = [],
  cutoff,
  validation,
  model,
  labels,
}: FitResult): Tile[] {
  const logged = model.smearing !== undefined;
  const { baselineAccuracy, ...measures } = heldOut;
  const ofClass = labels?.length === 2 ? `of ${labels[1]}` : "the mean over the classes";
  const units = `in the units of ${model.target}`;
  const hints: Record<string, string | undefined> = {
    accuracy: `where guessing the commonest class gives ${formatNumber(baselineAccuracy ?? Number.NaN)}`,
    precision: ofClass,
    recall: ofClass,
    rmse: units,
    mae: units,
    r2: logged ? `of ${model.target} itself` : undefined,
  };
  return [
    ...(cutoff ? [cutoffTile(cutoff)] : []),
    ...Object.entries(measures)
      .filter(([name, value]) => Number.isFinite(value) && (logged || name !== validation?.measure))
      .map(([name, value]) => measureTile(name, value, hints[name])),
    ...heldOutByTarget.map(([target, { rmse, r2 }]) => ({
      ...measureTile("rmse", rmse, Number.isFinite(r2) ? `R² ${formatNumber(r2)}` : undefined),
      label: `RMSE of ${target}`,
    })),
  ];
}

export function sizeTile({ shapes, nonZeros, terms, degree, columnImportance, pairImportance }: FitResult): Tile {
  if (!shapes) {
    const hint = `of ${formatNumber(terms.length)}${degree > 1 ? `, at degree ${degree}` : ""}`;
    return { label: "features kept", value: nonZeros, hint };
  }
  const used = new Set(shapes.parts.flatMap(({ axes }) => axes.map(({ column }) => column)));
  const pairs = pairImportance.length > 0 ? `, and ${formatNumber(pairImportance.length)} of their pairs` : "";
  return { label: "columns used", value: used.size, hint: `of ${formatNumber(columnImportance.length)}${pairs}` };
}

/** The few figures that describe a fit. Every measure is of held-out rows. */
export function summaryTiles(result: FitResult): Tile[] {
  const { rows, family, penalty, subset } = result;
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
    sizeTile(result),
    ...scoreTiles(result),
    ...heldOutTiles(result),
  ];
}
