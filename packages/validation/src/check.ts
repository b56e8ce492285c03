import { show } from "@shrinkfit/linalg";

export function checkCount(value: number, name: string, least: number): void {
  if (!Number.isInteger(value) || value < least) {
    throw new RangeError(`${name} must be a whole number of at least ${least}, but it is ${show(value)}`);
  }
}

export function checkShare(value: number, name: string): void {
  if (typeof value !== "number" || !(value > 0 && value < 1)) {
    throw new RangeError(`${name} must lie between 0 and 1, but it is ${show(value)}`);
  }
}

export function checkLength(values: ArrayLike<unknown>, name: string, rows: number): void {
  if (values.length !== rows) throw new RangeError(`${name} has ${values.length} values, but there are ${rows} rows`);
}

export function checkChoice<Choice extends string>(value: Choice, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw new RangeError(`${name} must be one of ${choices.join(", ")}, but it is ${show(value)}`);
}

export function checkIndex(index: number, name: string, list: readonly number[]): void {
  if (!(index in list))
    throw new RangeError(`${name} has entries 0 to ${list.length - 1}, so there is none at ${index}`);
}
