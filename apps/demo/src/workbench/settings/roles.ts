import { accepts } from "@shrinkfit/core";
import { type Declarations, MODEL_OPTIONS, takesList, takesOne } from "../declarations.js";
import { type Choices, given } from "../request.js";
import { choose } from "./choices.js";

/** The options that name columns. Each is a role that a column can be given. */
export const ROLES: Declarations = {
  ...Object.fromEntries(
    Object.entries(MODEL_OPTIONS).filter(([, { accepts }]) => ["column", "columns"].includes(accepts.shape)),
  ),
  numeric: { label: "Use as a number", help: "Reads what is no number as missing.", accepts: accepts.columns },
};

/** The columns that an option's value names. */
export function columnsIn(value: unknown): string[] {
  return [value ?? []].flat() as string[];
}

/** A column's role, aside from being the first target, which has a control of its own. */
export function roleOf(choices: Choices, column: string): string | undefined {
  return Object.keys(ROLES).find((role) => columnsIn(choices[role]).includes(column, role === "target" ? 1 : 0));
}

/** The value of a role that these columns have. Where only one may have it, the last does. */
function roleValue(role: string, columns: string[]): string | string[] | undefined {
  const isList = takesList(ROLES[role]) && columns.length > (takesOne(ROLES[role]) ? 1 : 0);
  return isList ? columns : columns.at(-1);
}

/** The choices, without what they say of columns that fail the test. */
export function keepColumns(choices: Choices, test: (column: string) => boolean): Choices {
  const kept = given(choices).map(([option, value]) => {
    if (option in ROLES) return [option, roleValue(option, columnsIn(value).filter(test))];
    if (MODEL_OPTIONS[option].accepts.shape !== "column-pairs") return [option, value];
    const pairs = (value as string[][]).filter((pair) => pair.every(test));
    return [option, pairs.length > 0 ? pairs : undefined];
  });
  return Object.fromEntries(given(Object.fromEntries(kept)));
}

/** Gives a column one role in place of any other. With no role, it is left to the library. */
export function cast(choices: Choices, column: string, role?: string): Choices {
  const last = roleOf(choices, column);
  const others = (of: string): string[] => columnsIn(choices[of]).filter((name) => name !== column);
  return choose(choices, {
    ...(last && { [last]: roleValue(last, others(last)) }),
    ...(role && { [role]: roleValue(role, [...others(role), column]) }),
  });
}

/** What was chosen to suit the last target need not suit this one. */
export function retarget(choices: Choices, target: string): Choices {
  const lapsed = {
    family: undefined,
    logTarget: undefined,
    positive: undefined,
    cutoff: undefined,
    measure: undefined,
  };
  const others = keepColumns(choices, (column) => column !== target);
  // A role that needs its family, such as an event, may have been given before the target.
  return choose(others, { ...(choices.target !== undefined && lapsed), target });
}
