// A schema library would take a quarter of this package's 10 kB.

/** Says where a value is wrong, as `.columns.0.fill: expected a number`, or nothing if it is right. */
export type Shape = (value: unknown) => string | undefined;

type Fields = Record<string, Shape>;

export function is(expected: string, test: (value: unknown) => unknown): Shape {
  return (value) => (test(value) ? undefined : `: expected ${expected}`);
}

export const string = is("text", (value) => typeof value === "string");
export const boolean = is("true or false", (value) => typeof value === "boolean");
export const number = is("a number", Number.isFinite);

export const size = is("a number from 0", (value) => Number.isFinite(value) && (value as number) >= 0);
export const share = is("a number from 0 to 1", (value) => !size(value) && (value as number) <= 1);
export const count = is("a whole number from 1", (value) => Number.isInteger(value) && (value as number) > 0);

export function oneOf(...choices: readonly unknown[]): Shape {
  return is(choices.join(" or "), (value) => choices.includes(value));
}

function firstFault(
  value: unknown,
  keys: Iterable<string | number>,
  shapeOf: (key: never) => Shape,
): string | undefined {
  for (const key of keys) {
    const fault = shapeOf(key as never)((value as Record<string, unknown>)[key]);
    if (fault) return `.${key}${fault}`;
  }
  return undefined;
}

export function listOf(item: Shape, least = 0): Shape {
  return (value) =>
    Array.isArray(value) && value.length >= least
      ? firstFault(value, value.keys(), () => item)
      : `: expected a list${least ? ` of ${least} or more` : ""}`;
}

export function record(required: Fields, optional: Fields = {}): Shape {
  const fields = { ...required };
  for (const [key, shape] of Object.entries(optional)) {
    fields[key] = (value) => (value === undefined ? undefined : shape(value));
  }
  const keys = Object.keys(fields);
  return (value) =>
    value && typeof value === "object" ? firstFault(value, keys, (key) => fields[key]) : ": expected an object";
}

export function pair(first: Shape, second: Shape): Shape {
  return record({ length: oneOf(2), 0: first, 1: second });
}

/** A record whose `tag` field says which of the shapes it has. */
export function variant(tag: string, shapes: Fields): Shape {
  const tagged = record({ [tag]: oneOf(...Object.keys(shapes)) });
  return (value) => tagged(value) ?? shapes[(value as Record<string, string>)[tag]](value);
}
