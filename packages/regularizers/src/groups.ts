import { failure } from "@shrinkfit/core";

/** A checked copy of each feature's group. */
export function checkGroups(owner: string, given: ArrayLike<number | string>): (number | string)[] {
  if (typeof given !== "object" || !given?.length) {
    throw failure("bad-option", `${owner} needs groups: an array with each feature's group`, TypeError);
  }
  const groups = Array.from(given);
  const bad = groups.findIndex((group) => typeof group !== "string" && !Number.isFinite(group));
  if (bad < 0) return groups;
  throw failure("bad-option", `groups must hold numbers or names, but groups[${bad}] is ${groups[bad]}`, TypeError);
}
