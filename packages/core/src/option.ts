import { type Accepts, accepts } from "./accepts.js";
import { checkOptionNames, show } from "./checks.js";
import { text } from "./message.js";
import { failure } from "./notice.js";
import type { Parameter } from "./parameter.js";

/** An option, declared once. Its check, its type and hover text, its flag and its control all follow from this. */
export interface OptionDeclaration {
  /** The name of its control on a page. */
  readonly label: string;
  /** Whole sentences, which suit the library and the command alike. */
  readonly help: string;
  readonly accepts: Accepts;
  /** Absent where it depends on the data; the help then says how. */
  readonly default?: string | number | boolean;
  readonly required?: boolean;
}

/** Options by name. */
export type OptionDeclarations = Readonly<Record<string, OptionDeclaration>>;

/** Options that belong together: an interface of the library, and a section of the command's help. */
export interface OptionGroup<Declaration extends OptionDeclaration = OptionDeclaration> {
  readonly title: string;
  readonly typeName: string;
  readonly options: Readonly<Record<string, Declaration>>;
}

/** What a family's or a penalty's parameter accepts as an option. */
export function acceptedBy(parameter: Parameter): Accepts {
  if ("choices" in parameter) return accepts.oneOf(parameter.choices);
  const { description, includes } = parameter.range;
  return accepts.numberThat(`a number ${description}`, (value) => Number.isFinite(value) && includes(value));
}

/** Checks each option alone. One that is `undefined` counts as not given. */
export function checkOptions(owner: string, options: object, declared: OptionDeclarations): void {
  checkOptionNames(owner, options, Object.keys(declared));
  for (const [option, { accepts, required }] of Object.entries(declared)) {
    const value = (options as Record<string, unknown>)[option];
    if ((value === undefined && !required) || accepts.includes(value)) continue;
    const shown = typeof value === "object" ? JSON.stringify(value) : show(value);
    throw failure("bad-option", text`${{ option }} must be ${accepts.description}, but it is ${shown}`, RangeError);
  }
}
