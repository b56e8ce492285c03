import { failure } from "@shrinkfit/core";
import { asNumbers } from "@shrinkfit/linalg/internal";

export interface VectorRule {
  name: string;
  /** What there is one value for. */
  per: "row" | "column";
  length: number;
  description: string;
  test(value: number, place: number): boolean;
}

/** The values as numbers, if there is one per row or column of x and each passes the test. */
export function checkVector(
  input: ArrayLike<number>,
  { name, per, length, description, test }: VectorRule,
): Float64Array {
  const values = asNumbers(input, name);
  if (values.length !== length)
    throw failure("bad-input", `x has ${length} ${per}s, but ${name} has ${values.length} values`, RangeError);
  for (let k = 0; k < length; k++) {
    if (!test(values[k], k))
      throw failure(
        "bad-input",
        `${name} must be ${description}, but ${per} ${k} (counting from 0) is ${values[k]}`,
        RangeError,
      );
  }
  return values;
}

export function checkFiniteRows(name: string, values: ArrayLike<number>, length: number): Float64Array {
  return checkVector(values, { name, per: "row", length, description: "finite", test: Number.isFinite });
}
