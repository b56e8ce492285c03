import { labelKey } from "@shrinkfit/cells";
import { failure, list, type Message, quote, text } from "@shrinkfit/core";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { ModelOptions } from "../types/options.js";
import type { TargetPlan } from "./target.js";

function needTwoClasses(option: string, { name, labels, family }: TargetPlan): never {
  const target = { column: name };
  const found: Message = labels
    ? text`${target} has ${labels.length}, as a ${family} fit: ${list(labels.map(quote))}. Leave it out, or choose a target of two classes`
    : text`${target} is fitted as a number, by the ${family} family. Leave it out, or choose a target of two classes and ${{ option: "family", value: "binomial" }}`;
  throw failure("needs-two-classes", text`${{ option }} is for two classes, but ${found}`);
}

/** The same plan with the class that the options name as its second, which is the positive one. */
export function withPositive(target: TargetPlan, { positive, cutoff }: ModelOptions): TargetPlan {
  const { link, target: kind } = familyKind(target.family);
  const labels = link === "logit" ? target.labels : undefined;
  if (cutoff !== undefined && !labels) needTwoClasses("cutoff", target);
  // In a survival model it names the event.
  if (positive === undefined || kind.type === "survival") return target;
  if (!labels) return needTwoClasses("positive", target);
  const wanted = String(positive);
  const at = labels.findIndex(
    (label) => labelKey(label) === labelKey(wanted) || Number(label) === Number(wanted || NaN),
  );
  if (at >= 0) return { ...target, labels: [labels[1 - at], labels[at]], swapped: at === 0 };
  throw failure(
    "no-such-label",
    text`${{ option: "positive" }} is ${quote(wanted)}, but the classes of ${{ column: target.name }} are ${quote(labels[0])} and ${quote(labels[1])}`,
  );
}

/** The classes as folds are dealt by them: in the labels' own order, so that naming the positive one only flips signs. */
export function dealtClasses({ swapped }: TargetPlan, y: Float64Array): Float64Array {
  return swapped ? y.map((code) => 1 - code) : y;
}
