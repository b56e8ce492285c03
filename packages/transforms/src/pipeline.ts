import { type Matrix, show } from "@shrinkfit/linalg";
import { filtering } from "./filter/transform.js";
import { imputation } from "./impute.js";
import { oneHotEncoding } from "./one-hot.js";
import { expanding } from "./polynomial/transform.js";
import { scaling } from "./scale.js";
import {
  type Behaviour,
  defineTransform,
  type FittedTransform,
  fitted,
  type State,
  type Transform,
} from "./transform.js";

export interface PipelineState extends State {
  kind: "pipeline";
  steps: State[];
}

const chaining: Behaviour<PipelineState> = {
  apply: ({ steps }: PipelineState, x: Matrix): Matrix =>
    steps.reduce((input, step) => transformFromJSON(step).apply(input), x),
  names: ({ steps }: PipelineState, inputNames: readonly string[]): string[] =>
    steps.reduce((names, step) => transformFromJSON(step).names(names), [...inputNames]),
};

/** The transforms one after another, each fitted on the output of the one before. */
export function pipeline(transforms: readonly Transform[]): Transform<PipelineState> {
  return defineTransform(chaining, (x, training) => {
    let input = x;
    const steps = transforms.map((transform, at) => {
      const step = transform.fit(input, training);
      if (at + 1 < transforms.length) input = step.apply(input);
      return step.toJSON();
    });
    return { kind: "pipeline", inputs: x.columns, steps };
  });
}

const BEHAVIOURS = new Map<string, Behaviour<State>>([
  ["filter", filtering],
  ["imputer", imputation],
  ["oneHot", oneHotEncoding],
  ["pipeline", chaining],
  ["polynomial", expanding],
  ["scaler", scaling],
]);

/** The fitted transform whose `toJSON` gave this state. */
export function transformFromJSON<Learned extends State>(state: Learned): FittedTransform<Learned> {
  const behaviour = BEHAVIOURS.get(state?.kind);
  if (!behaviour) throw new TypeError(`this is not a saved transform: its kind is ${show(state?.kind)}`);
  return fitted<Learned>(behaviour, state);
}
