import { failure, readParameters, show } from "@shrinkfit/core";
import { assembleFamily, type Family, type FamilyInput, type FamilyName, type FamilySpec } from "./family.js";
import type { FamilyDescription, FamilyKind } from "./kind.js";
import { LINKS } from "./links.js";
import * as list from "./list.js";

const DEFAULT: FamilyName = list.gaussian.kind.name;
const sortKey = ({ name }: FamilyDescription): string => (name === DEFAULT ? "" : name);

/** Every built-in family: the default, and then the others by name. */
export const FAMILY_KINDS: readonly FamilyKind<FamilyName>[] = Object.values(list)
  .map(({ kind }) => kind as unknown as FamilyKind<FamilyName>)
  .sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));

const BY_NAME = new Map(
  Object.entries(list).flatMap(([maker, { kind }]) => [maker, kind.name].map((name) => [name, kind] as const)),
);

/** The built-in family of this name, or of the name of the function that makes it. */
export function familyKind(name: string = DEFAULT): FamilyKind<FamilyName> {
  const kind = BY_NAME.get(name);
  if (kind) return kind as unknown as FamilyKind<FamilyName>;
  const names = FAMILY_KINDS.map((listed) => listed.name).join(", ");
  const given = typeof name === "function" ? "(a function that was not called)" : show(name);
  throw failure("bad-option", `unknown family ${given}; use ${names} or a customFamily`, RangeError);
}

const isResolved = (input: FamilyInput | undefined): input is Family =>
  typeof input === "object" && input !== null && "bind" in input;

function readSpec(spec: FamilySpec = DEFAULT): {
  kind: FamilyKind<FamilyName>;
  values: Record<string, number | string>;
} {
  const { kind: name = spec, ...given } = typeof spec === "object" && spec !== null ? spec : { kind: spec };
  const kind = familyKind(name as string);
  return { kind, values: readParameters(kind.name, kind.parameters, given) };
}

/** The target, link and traits of whatever the `family` option holds. */
export function describeFamily(input?: FamilyInput): FamilyDescription {
  return isResolved(input) ? input : readSpec(input).kind;
}

/** Whether y holds labels that are yet to be numbered. */
export function hasClasses(input?: FamilyInput): boolean {
  return !isResolved(input) && describeFamily(input).target.type === "class";
}

/** The parameters that are left to be learned from the rows. */
export function unknownParameters(input?: FamilyInput): string[] {
  if (isResolved(input)) return [];
  const { kind, values } = readSpec(input);
  return Object.keys(kind.parameters).filter((name) => !(name in values));
}

/** A family with the parameters that a model's options give it, where Huber's `delta` is `huberDelta`. */
export function familyFromOptions(name: FamilyName, options: object): FamilySpec {
  const given = Object.entries(familyKind(name).parameters).map(([own, { option = own }]) => [
    own,
    Reflect.get(options, option),
  ]);
  return given.length > 0 ? { kind: name, ...Object.fromEntries(given) } : name;
}

/** The reverse: a family's known parameters, under the names of a model's options. */
export function optionsOfFamily(input: FamilyInput): Record<string, number | string> {
  const spec = isResolved(input) ? input.spec : input;
  if (!spec) return {};
  const { kind, values } = readSpec(spec);
  return Object.fromEntries(Object.entries(values).map(([own, value]) => [kind.parameters[own].option ?? own, value]));
}

/**
 * The family that a name or description stands for. `classes` counts the classes or the targets. A parameter that is
 * left to be learned is 1, which will do to check y or to predict.
 */
export function resolveFamily(input?: FamilyInput, { classes: given }: { classes?: number } = {}): Family {
  if (isResolved(input)) return input;
  const { kind, values } = readSpec(input);
  for (const name of unknownParameters(input)) values[name] = 1;
  const { parameters, bind, spreadPower, learn, ...description } = kind;
  const classes = kind.target.several ? (given ?? (kind.target.type === "class" ? 2 : 1)) : 1;
  const { response, start } = LINKS[kind.link];
  return assembleFamily({
    ...description,
    loss: (rows) => bind(rows, values),
    spreadPower: spreadPower?.(values) ?? 0,
    spec: (Object.keys(parameters).length > 0 ? { kind: kind.name, ...values } : kind.name) as FamilySpec,
    classes,
    response: (link) => response(link, classes),
    start: kind.traits.intercept ? start : () => 0,
  });
}
