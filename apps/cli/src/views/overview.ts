import type { FitResult, Score } from "@shrinkfit/model";
import { measureName } from "@shrinkfit/plots/text";
import { type Block, cellText, grid, heading, rowsUsed } from "./layout.js";

type Fact = [name: string, value: string];

function withError({ mean, standardError }: Score): string {
  return standardError > 0 ? `${cellText(mean)} ± ${cellText(standardError)}` : cellText(mean);
}

function scores({ validation, nested, family, choices }: FitResult): Fact[] {
  const facts: Fact[] = [];
  if (validation) {
    const { measure, score, baseline, description } = validation;
    const beside = (own: string, alone: number): string => `${own}; an intercept alone gives ${cellText(alone)}`;
    facts.push([measureName(measure), beside(withError(score), baseline.mean)]);
    if (measure === "mse" || (measure === "deviance" && family === "gaussian")) {
      facts.push(["its root, RMSE", beside(cellText(Math.sqrt(score.mean)), Math.sqrt(baseline.mean))]);
    }
    if (!choices.some(([, choice]) => choice.includes(description))) facts.unshift(["judged by", description]);
  }
  if (nested)
    facts.push([`nested ${measureName(nested.measure)}`, `${withError(nested)}, in ${nested.folds} outer folds`]);
  return facts;
}

/** The choices that every reader needs, or that differ from the usual. The report lists them all. */
const SHOWN_CHOICES = ["family", "target", "penalty", "filter"];

/** What was fitted, and how well it does. */
export function overview(result: FitResult, title: string): Block {
  const { subset, descent, lambda, degree, nonZeros, terms } = result;
  const choices = new Map(result.choices);
  const facts: Fact[] = [
    ["rows", rowsUsed(result.rows)],
    ...result.choices.filter(([name]) => SHOWN_CHOICES.includes(name)),
  ];
  if (choices.has("basis") || degree > 1 || result.search)
    facts.push(["degree", choices.get("degree") ?? String(degree)]);
  if (subset)
    facts.push(
      ["size", choices.get("size") ?? String(subset.size)],
      ["best of its size", subset.optimal ? "proven" : "not proven"],
    );
  else facts.push(["λ", choices.get("lambda") ?? cellText(lambda)]);
  if (descent) {
    const early = descent.stoppedEarly ? ", stopped early" : "";
    facts.push(["method", `${descent.method}, ${cellText(descent.objectives.length - 1)} steps${early}`]);
  }
  facts.push(["features kept", `${cellText(nonZeros)} of ${cellText(terms.length)}`], ...scores(result));
  return [heading(`Predicting ${result.target} from ${title}`), ...grid(facts)];
}
