import { checkNumber, checkOptionNames, show } from "./checks.js";
import { failure } from "./notice.js";

/** A set of numbers, and its words: "above 0". */
export interface NumberRange {
  readonly description: string;
  includes(value: number): boolean;
}

interface Declared<Value> {
  /** One sentence, for the command's help and the site's control. */
  readonly help: string;
  /** Absent where the value is learned from the data. */
  readonly default?: Value;
  /** Its name among a model's options, where its own would be unclear: `huberDelta` for `delta`. */
  readonly option?: string;
  /** The name of its control on a page, where the option's own would be unclear. */
  readonly label?: string;
  /** Whether a model may be given several values, to search over. */
  readonly searchable?: boolean;
}

/** A setting of a family or a penalty. Its check, its flag and its control all follow from this. */
export type Parameter =
  (Declared<number> & { readonly range: NumberRange }) | (Declared<string> & { readonly choices: readonly string[] });

/** A declaration for each of the `Values`. */
export type DeclaredParameters<Values> = { readonly [Name in keyof Values]-?: Parameter };

function checkParameter(name: string, parameter: Parameter, value: unknown): number | string {
  if ("range" in parameter) return checkNumber(name, value, parameter.range.description, parameter.range.includes);
  if (typeof value === "string" && parameter.choices.includes(value)) return value;
  const choices = parameter.choices.join(", ");
  throw failure("bad-option", `${name} must be one of ${choices}, but it is ${show(value)}`, RangeError);
}

/** The given values, checked, with the defaults of the others. */
export function readParameters<Values>(
  owner: string,
  declared: DeclaredParameters<Values>,
  given: Partial<Values> = {},
): Values {
  checkOptionNames(owner, given, Object.keys(declared));
  const values = Object.entries<Parameter>(declared).flatMap(([name, parameter]) => {
    const value = given[name as keyof Values] ?? parameter.default;
    return value === undefined ? [] : [[name, checkParameter(`${owner}'s ${name}`, parameter, value)]];
  });
  return Object.fromEntries(values);
}
