import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";

const { code, either, flag, number, share, text } = accepts;

const COST = String.raw`\d*\.?\d+(?:e[+-]?\d+)?`;
const CUTOFF_RULE = new RegExp(`^(?:f1|balanced|cost=${COST}:${COST})$`);

const rule = code(
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a type
  '"f1" | "balanced" | `cost=${number}:${number}`',
  "f1, balanced or cost=FP:FN",
  (value) => typeof value === "string" && CUTOFF_RULE.test(value),
);

export const DECISION_OPTIONS: ModelOptionGroup = {
  title: "Deciding and explaining",
  typeName: "DecisionOptions",
  options: {
    positive: {
      label: "Positive class",
      help: "The class whose odds are modelled, or the label that marks an event.",
      accepts: { ...either(either(text, number), flag), description: "a label" },
    },
    cutoff: {
      label: "Cutoff",
      help:
        "The probability above which the positive class is predicted. f1, balanced and cost=FP:FN choose it from the " +
        "held-out predictions: by F1, by balanced accuracy, or by the costs of a false positive and a false negative.",
      accepts: either(share, rule, "number-or-text"),
    },
    confidence: {
      label: "Confidence",
      help: "Adds standard errors, p-values and intervals of this coverage, such as 0.95.",
      accepts: share,
    },
  },
};
