import { failure, show } from "@shrinkfit/core";

export function checkCount(value: number, name: string, least: number): void {
  if (!Number.isInteger(value) || value < least) {
    throw failure(
      "bad-option",
      `${name} must be a whole number of at least ${least}, but it is ${show(value)}`,
      RangeError,
    );
  }
}

export function checkShare(value: number, name: string): void {
  if (typeof value !== "number" || !(value > 0 && value < 1)) {
    throw failure("bad-option", `${name} must lie between 0 and 1, but it is ${show(value)}`, RangeError);
  }
}

export function checkLength(values: ArrayLike<unknown>, name: string, rows: number): void {
  if (values.length !== rows)
    throw failure("bad-option", `${name} has ${values.length} values, but there are ${rows} rows`, RangeError);
}

export function checkChoice<Choice extends string>(value: Choice, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw failure("bad-option", `${name} must be one of ${choices.join(", ")}, but it is ${show(value)}`, RangeError);
}

export function checkIndex(index: number, name: string, list: readonly number[]): void {
  if (!(index in list))
    throw failure(
      "bad-option",
      `${name} has entries 0 to ${list.length - 1}, so there is none at ${index}`,
      RangeError,
    );
}
