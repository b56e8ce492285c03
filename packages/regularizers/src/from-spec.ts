import { failure, show } from "@shrinkfit/core";
import * as constructors from "./constructors.js";
import type { Penalty, PenaltySpec } from "./penalty.js";

/** The built-in penalty that a plain description names. */
export function penaltyFromSpec({ kind, ...options }: PenaltySpec): Penalty {
  const known = new Map(Object.entries(constructors));
  const make = known.get(kind);
  if (make) return make(options as never);
  const names = [...known.keys()].join(", ");
  throw failure("unknown-penalty", `unknown penalty ${show(kind)}; the penalties are ${names}`, RangeError);
}
