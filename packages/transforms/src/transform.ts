import { failure } from "@shrinkfit/core";
import { asMatrix, asNumbers, type Matrix, type MatrixInput } from "@shrinkfit/linalg/internal";

/** What a transform may learn from, besides x. */
export interface Training {
  /** The target, which only a filter needs. */
  y?: ArrayLike<number>;
  /** One for each row. */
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

/** A transform that has learned from its training rows. */
export interface FittedTransform<Learned extends State = State, Input = MatrixInput> {
  /** The features of any rows. */
  apply(x: Input): Matrix;
  /** The names of the output columns. Those of the input default to `x0`, `x1`, … */
  names(inputNames?: readonly string[]): string[];
  /** What `transformFromJSON` makes it again from. */
  toJSON(): Learned;
}

/** A map from rows to features that is learned from training rows. Any object of this shape is one. */
export interface Transform<Learned extends State = State, Input = MatrixInput> {
  fit(x: Input, training?: Training): FittedTransform<Learned, Input>;
}

type Shape = Pick<Matrix, "rows" | "columns">;

/** What one kind of transform does with its state. */
export interface Behaviour<Learned extends State, Input = MatrixInput, Checked extends Shape = Matrix> {
  /** Checks the input. By default it is a matrix. */
  read?(input: Input): Checked;
  apply(state: Learned, x: Checked): Matrix;
  names(state: Learned, inputNames: readonly string[]): string[];
}

function readInput<Input, Checked extends Shape>({ read }: Behaviour<State, Input, Checked>, input: Input): Checked {
  return read ? read(input) : (asMatrix(input as MatrixInput) as Shape as Checked);
}

export function fitted<Learned extends State, Input, Checked extends Shape>(
  behaviour: Behaviour<Learned, Input, Checked>,
  state: Learned,
): FittedTransform<Learned, Input> {
  const checkWidth = (columns: number): void => {
    if (columns !== state.inputs) {
      throw failure("bad-input", `the transform was fitted on ${state.inputs} columns, but got ${columns}`, RangeError);
    }
  };
  return {
    apply(input: Input): Matrix {
      const x = readInput(behaviour, input);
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
  if (values.length !== rows)
    throw failure("bad-input", `x has ${rows} rows, but ${name} has ${values.length}`, RangeError);
  const bad = values.findIndex((value) => !Number.isFinite(value) || (name === "weights" && value < 0));
  if (bad >= 0)
    throw failure("bad-input", `${name} cannot be ${values[bad]}, as in row ${bad} (counting from 0)`, RangeError);
  return values;
}

export function checkTraining(x: Shape, { y, weights }: Training): CheckedTraining {
  if (x.rows === 0) throw failure("bad-input", "x has no rows", RangeError);
  const checked = { y: perRow(y, "y", x.rows), weights: perRow(weights, "weights", x.rows) };
  if (checked.weights?.every((weight) => weight === 0)) throw failure("bad-input", "every weight is 0", RangeError);
  return checked;
}

/** A transform from how it learns its state and what it does with it. */
export function defineTransform<Learned extends State, Input, Checked extends Shape>(
  behaviour: Behaviour<Learned, Input, Checked>,
  learn: (x: Checked, training: CheckedTraining) => Learned,
): Transform<Learned, Input> {
  return {
    fit(input: Input, training: Training = {}): FittedTransform<Learned, Input> {
      const x = readInput(behaviour, input);
      return fitted(behaviour, learn(x, checkTraining(x, training)));
    },
  };
}
