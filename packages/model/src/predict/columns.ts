import type { Model } from "@shrinkfit/predict";
import type { Predictions, Reasons } from "../types/prediction.js";

type NamedColumn = [name: string, cells: ArrayLike<number | string>];

function reasonColumns({ columns, contributions, rest, baseline }: Reasons): NamedColumn[] {
  const ranked = columns.flatMap((names, k): NamedColumn[] => [
    [`reason${k + 1}`, names],
    [`contribution${k + 1}`, contributions[k]],
  ]);
  return [...ranked, ["rest", rest], ["baseline", baseline]];
}

function columnsOfTarget({ labels }: Model, predictions: Predictions, withLink: boolean): NamedColumn[] {
  const { prediction, probabilities = [], interval = {}, survival = [], reasons, link } = predictions;
  const links = link.map((values, c): NamedColumn => [link.length > 1 ? `link=${labels?.[c]}` : "link", values]);
  return [
    ["prediction", prediction],
    ...probabilities.map((values, c): NamedColumn => [`probability=${labels?.[c]}`, values]),
    ...Object.entries<Float64Array>(interval),
    ...survival.map(({ time, chances }): NamedColumn => [`survival=${time}`, chances]),
    ...(reasons ? reasonColumns(reasons) : []),
    ...(withLink ? links : []),
  ];
}

/**
 * Predictions as the named columns of a file: `prediction`, then `probability=LABEL`, `lower` and `upper`,
 * `survival=TIME`, the reasons, and with `link` the linear predictor. With several targets each name ends in `=TARGET`.
 */
export function predictionColumns(model: Model, predictions: Predictions, { link = false } = {}): NamedColumn[] {
  const { targets } = predictions;
  if (!targets) return columnsOfTarget(model, predictions, link);
  return targets.flatMap((own, t) =>
    columnsOfTarget(model, own, link).map(([name, cells]): NamedColumn => [`${name}=${model.targets?.[t]}`, cells]),
  );
}
