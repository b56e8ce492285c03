import { acceptedBy, accepts, type OptionDeclaration, type OptionGroup, type Parameter } from "@shrinkfit/core";

/** The families or penalties that an option is for, by name. */
export interface Owners {
  readonly option: "family" | "penalty";
  readonly names: readonly string[];
}

export interface ModelOption extends OptionDeclaration {
  /** Absent if it goes with every family and penalty. */
  readonly appliesTo?: Owners;
}

export type ModelOptionGroup = OptionGroup<ModelOption>;

/** What a family's definition and a penalty's have in common. */
interface Kind {
  readonly name: string;
  readonly parameters: Readonly<Record<string, Parameter>>;
}

/** The kinds that pass a test, as an option's `appliesTo`. */
export function owners<Of extends Kind>(
  option: Owners["option"],
  kinds: readonly Of[],
  test: (kind: Of) => unknown,
): Owners {
  return { option, names: kinds.filter(test).map(({ name }) => name) };
}

const labelOf = (name: string): string =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** An option for each parameter of these kinds. Kinds may share one, as mcp and scad share `gamma`. */
export function parameterOptions(option: Owners["option"], kinds: readonly Kind[]): Record<string, ModelOption> {
  const uses = kinds.flatMap((kind) =>
    Object.entries(kind.parameters).map(([name, parameter]) => ({ name: parameter.option ?? name, kind, parameter })),
  );
  const declare = (name: string): ModelOption => {
    const sharing = uses.filter((use) => use.name === name);
    const [{ parameter }] = sharing;
    const names = sharing.map(({ kind }) => kind.name);
    const ranges = sharing.map((use) => acceptedBy(use.parameter));
    const one = { ...ranges[0], includes: (value: unknown) => ranges.some(({ includes }) => includes(value)) };
    const sharesDefault = sharing.every((use) => use.parameter.default === parameter.default);
    const defaults = sharing.map((use) => `${use.parameter.default} for ${use.kind.name}`).join(", ");
    const searching = parameter.searchable ? " Several values are searched over." : "";
    return {
      label: parameter.label ?? labelOf(name),
      help: `${parameter.help}${searching} ${sharesDefault ? `For ${names.join(" and ")}` : `By default ${defaults}`}.`,
      accepts: parameter.searchable ? accepts.several(one) : one,
      default: sharesDefault ? parameter.default : undefined,
      appliesTo: { option, names },
    };
  };
  return Object.fromEntries(uses.map(({ name }) => [name, declare(name)]));
}
