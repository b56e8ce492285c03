import type { Matrix } from "@shrinkfit/linalg";
import { type Fit, type FitOptions, fitPath, predictLink } from "@shrinkfit/solvers";
import { pathSummary } from "@shrinkfit/validation/diagnostics";
import { decades } from "./controls.js";

interface Rows {
  x: Matrix;
  y: ArrayLike<number>;
}

/** A training set, a test set, and how fits to the one are made and scored on both. */
export interface Study {
  train: Rows;
  test: Rows;
  options: FitOptions;
  error(y: ArrayLike<number>, link: Float64Array): number;
}

export interface Errors {
  lambda: number;
  training: number;
  test: number;
}

function errorsOf({ train, test, error }: Study, model: Fit): Errors {
  return {
    lambda: model.lambda,
    training: error(train.y, predictLink(model, train.x)),
    test: error(test.y, predictLink(model, test.x)),
  };
}

export function errorCurve(study: Study, perDecade: number): Errors[] {
  const lambdas = decades(-6, 1, perDecade).reverse();
  const path = fitPath(study.train.x, study.train.y, { ...study.options, lambdas });
  return lambdas.map((_, index) => errorsOf(study, path.at(index) as Fit));
}

export interface Outcome extends Errors {
  model: Fit;
  degreesOfFreedom: number;
}

export function outcomeAt(study: Study, lambda: number): Outcome {
  const { train, options } = study;
  const path = fitPath(train.x, train.y, { ...options, lambdas: [lambda] });
  const model = path.at(0) as Fit;
  const [degreesOfFreedom] = pathSummary(train.x, train.y, path, options).degreesOfFreedom;
  return { ...errorsOf(study, model), model, degreesOfFreedom };
}
