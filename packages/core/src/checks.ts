import { failure } from "./notice.js";

/** A value as an error shows it. */
export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** Refuses an option that `owner` does not have, since a misspelt one would silently be ignored. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    const example = known.length > 0 ? `, such as { ${known[0]} }` : "";
    throw failure("bad-option", `${owner} takes an object of options${example}, but got ${show(options)}`, TypeError);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    const takes = known.length > 0 ? known.join(", ") : "none";
    throw failure("unknown-option", `unknown option ${show(name)} for ${owner}; it takes ${takes}`, TypeError);
  }
}

/** Returns `value` if it is a finite number that passes the test, which `expected` puts into words. */
export function checkNumber(name: string, value: unknown, expected: string, test: (value: number) => boolean): number {
  if (typeof value === "number" && Number.isFinite(value) && test(value)) return value;
  throw failure("bad-option", `${name} must be a number ${expected}, but it is ${show(value)}`, RangeError);
}
