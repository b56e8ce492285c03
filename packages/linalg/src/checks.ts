import { show } from "./matrix.js";

/** Refuses an option that `owner` does not have, since a misspelt one would silently be ignored. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(
      `${owner} takes an object of options${known.length > 0 ? `, such as { ${known[0]} }` : ""}, but got ${show(options)}`,
    );
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    throw new TypeError(
      `unknown option ${show(name)} for ${owner}; ${known.length > 0 ? `it takes ${known.join(", ")}` : "it takes none"}`,
    );
  }
}

/** Returns `value` if it is a finite number that passes the test, which `expected` puts into words. */
export function checkNumber(name: string, value: unknown, expected: string, test: (value: number) => boolean): number {
  if (typeof value === "number" && Number.isFinite(value) && test(value)) return value;
  throw new RangeError(`${name} must be a number ${expected}, but it is ${show(value)}`);
}
