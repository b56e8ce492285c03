import { asMatrix, asNumbers, type Matrix, type MatrixInput } from "@shrinkfit/linalg";

/** What a transform may learn from, besides x. */
export interface Training {
  y?: ArrayLike<number>;
  weights?: ArrayLike<number>;
}

export interface CheckedTraining {
  y?: Float64Array;
  weights?: Float64Array;
}

/** Everything that a fitted transform knows, as plain JSON. */
export interface State {
  kind: string;
  /** The number of columns that it takes. */
  inputs: number;
}

export interface FittedTransform<Learned extends State = State> {
  apply(x: MatrixInput): Matrix;
  /** The names of the output columns. Those of the input default to `x0`, `x1`, … */
  names(inputNames?: readonly string[]): string[];
  toJSON(): Learned;
}

export interface Transform<Learned extends State = State> {
  fit(x: MatrixInput, training?: Training): FittedTransform<Learned>;
}

/** What one kind of transform does with its state. */
export interface Behaviour<Learned extends State> {
  apply(state: Learned, x: Matrix): Matrix;
  names(state: Learned, inputNames: readonly string[]): string[];
}

export function fitted<Learned extends State>(behaviour: Behaviour<Learned>, state: Learned): FittedTransform<Learned> {
  const checkWidth = (columns: number): void => {
    if (columns !== state.inputs) {
      throw new RangeError(`the transform was fitted on ${state.inputs} columns, but got ${columns}`);
    }
  };
  return {
    apply(input: MatrixInput): Matrix {
      const x = asMatrix(input);
      checkWidth(x.columns);
      return behaviour.apply(state, x);
    },
    names(inputNames: readonly string[] = Array.from({ length: state.inputs }, (_, j) => `x${j}`)): string[] {
      checkWidth(inputNames.length);
      return behaviour.names(state, inputNames);
    },
    toJSON: (): Learned => state,
  };
}

function perRow(input: ArrayLike<number> | undefined, name: string, rows: number): Float64Array | undefined {
  if (input === undefined) return undefined;
  const values = asNumbers(input, name);
  if (values.length !== rows) throw new RangeError(`x has ${rows} rows, but ${name} has ${values.length}`);
  const bad = values.findIndex((value) => !Number.isFinite(value) || (name === "weights" && value < 0));
  if (bad >= 0) throw new RangeError(`${name} cannot be ${values[bad]}, as in row ${bad} (counting from 0)`);
  return values;
}

export function checkTraining(x: Matrix, { y, weights }: Training): CheckedTraining {
  if (x.rows === 0) throw new RangeError("x has no rows");
  const checked = { y: perRow(y, "y", x.rows), weights: perRow(weights, "weights", x.rows) };
  if (checked.weights?.every((weight) => weight === 0)) throw new RangeError("every weight is 0");
  return checked;
}

/** A transform from how it learns its state and what it does with it. */
export function defineTransform<Learned extends State>(
  behaviour: Behaviour<Learned>,
  learn: (x: Matrix, training: CheckedTraining) => Learned,
): Transform<Learned> {
  return {
    fit(input: MatrixInput, training: Training = {}): FittedTransform<Learned> {
      const x = asMatrix(input);
      return fitted(behaviour, learn(x, checkTraining(x, training)));
    },
  };
}
