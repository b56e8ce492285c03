import { failure, show } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput } from "@shrinkfit/linalg/internal";
import { encoding } from "./columns/transform.js";
import { filtering } from "./filter/transform.js";
import { imputation } from "./impute.js";
import { oneHotEncoding } from "./one-hot.js";
import { expanding } from "./polynomial/transform.js";
import { scaling } from "./scale.js";
import { type Behaviour, type FittedTransform, fitted, type State, type Transform } from "./transform.js";

/** What a fitted `pipeline` saves. */
export interface PipelineState extends State {
  kind: "pipeline";
  steps: State[];
}

/** For each `kind` of your own, how to make the fitted transform from what its `toJSON` gave. */
export type Revivers = Readonly<Record<string, (state: never) => FittedTransform>>;

function chain<Input>([first, ...rest]: readonly FittedTransform<State, never>[]): FittedTransform<
  PipelineState,
  Input
> {
  return {
    apply: (x) => rest.reduce((input: Matrix, step) => step.apply(input as never), first.apply(x as never)),
    names: (inputNames) => rest.reduce((names, step) => step.names(names), first.names(inputNames)),
    toJSON() {
      const steps = [first, ...rest].map((step) => step.toJSON());
      return { kind: "pipeline", inputs: steps[0].inputs, steps };
    },
  };
}

/** What a pipeline of no transforms does. */
const unchanged = (inputs: number): FittedTransform =>
  transformFromJSON({ kind: "filter", inputs, kept: [...Array(inputs).keys()] });

/**
 * The transforms one after another, each fitted on the output of the one before. Any `Transform` will do, your own too.
 *
 * @example
 * pipeline([imputer(), legendre({ degree: 3 })]).fit(x).apply(newRows);
 */
export function pipeline<Input = MatrixInput>(
  transforms: readonly [Transform<State, Input>, ...Transform[]] | readonly Transform<State, Input>[],
): Transform<PipelineState, Input> {
  return {
    fit(x, training) {
      let input = x as never;
      const steps = transforms.map((transform, at) => {
        const step = transform.fit(input, training);
        if (at + 1 < transforms.length) input = step.apply(input) as never;
        return step;
      });
      return chain(steps.length > 0 ? steps : [unchanged(asMatrix(input).columns)]);
    },
  };
}

const BEHAVIOURS = new Map<string, Behaviour<State, never, Pick<Matrix, "rows" | "columns">>>([
  ["columns", encoding],
  ["filter", filtering],
  ["imputer", imputation],
  ["oneHot", oneHotEncoding],
  ["polynomial", expanding],
  ["scaler", scaling],
]);

/**
 * The fitted transform whose `toJSON` gave this state.
 *
 * @example
 * transformFromJSON(JSON.parse(saved), { clip: (state) => fittedClip(state) });
 */
export function transformFromJSON<Learned extends State, Input = MatrixInput>(
  state: Learned,
  own: Revivers = {},
): FittedTransform<Learned, Input> {
  const kind = state?.kind;
  if (Object.hasOwn(own, kind)) return own[kind](state as never) as never;
  if (kind === "pipeline") {
    const steps = (state as State as PipelineState).steps.map((step) => transformFromJSON(step, own));
    return chain(steps.length > 0 ? steps : [unchanged(state.inputs)]) as never;
  }
  const behaviour = BEHAVIOURS.get(kind);
  if (behaviour) return fitted(behaviour, state) as never;
  throw failure(
    "bad-input",
    `this is not a saved transform: its kind is ${show(kind)}; for one of your own, give its reviver`,
    TypeError,
  );
}
