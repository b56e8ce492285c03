import { failure, show } from "@shrinkfit/core";
import type { FamilyDescription } from "../families/kind.js";
import type { Label } from "../options.js";

export interface Coded {
  /** Each row's place among the labels. */
  y: Float64Array;
  labels: Label[];
}

/** Numbers the classes of a target, in sorted order. */
export function codeLabels(target: ArrayLike<Label>, { name: family, target: { several } }: FamilyDescription): Coded {
  const kind = typeof target[0];
  const places = new Map<Label, number>();
  for (let i = 0; i < target.length; i++) {
    const label = target[i];
    if (typeof label !== kind || !(kind === "string" || kind === "boolean" || Number.isFinite(label))) {
      throw failure(
        "bad-target",
        `y must hold labels of one type, but row ${i} (counting from 0) is ${show(label)}`,
        TypeError,
      );
    }
    places.set(label, 0);
  }
  const labels = [...places.keys()].sort((a, b) => (a < b ? -1 : 1));
  if (labels.length < 2)
    throw failure("bad-target", `y has only one class, ${show(labels[0])}, and ${family} needs two`, RangeError);
  if (!several && labels.length > 2) {
    const some = labels.slice(0, 4).map(show).join(", ");
    throw failure(
      "bad-target",
      `${family} needs two classes, but y has ${labels.length} (${some}${labels.length > 4 ? ", …" : ""}); use multinomial`,
      RangeError,
    );
  }
  if (labels.length > Math.max(20, target.length / 2)) {
    throw failure(
      "bad-target",
      `y has ${labels.length} classes in ${target.length} rows, which is too many for ${family}; is it a measurement?`,
      RangeError,
    );
  }
  for (let place = 0; place < labels.length; place++) places.set(labels[place], place);
  const y = new Float64Array(target.length);
  for (let i = 0; i < y.length; i++) y[i] = places.get(target[i]) as number;
  return { y, labels };
}
