import { quote } from "@shrinkfit/core";
import type { FamilyInput } from "@shrinkfit/solvers";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { Plan } from "../features/plan.js";
import { type Recipe, traitsOf } from "../fitting/recipe.js";
import type { ChoiceName, ColumnUse, FitResult, Validation } from "../types/result.js";
import { rounded } from "../words.js";

export function columnUses({ plan, layout }: Recipe, types: ReadonlyMap<string, ColumnUse["type"]>): ColumnUse[] {
  const terms = plan.columns.map(() => 0);
  for (const term of layout.terms) if (term.length === 1) terms[plan.features[term[0][0]].column]++;
  const uses = new Map<string, ColumnUse>();
  const add = (name: string | undefined, role: ColumnUse["role"], detail: string, more?: Partial<ColumnUse>): void => {
    if (name !== undefined)
      uses.set(name, { name, role, type: types.get(name) ?? "number", missing: 0, terms: 0, detail, ...more });
  };
  const { roles, target } = plan;
  add(
    target.name,
    "target",
    target.labels ? `${target.labels.length} classes` : target.log ? "its logarithm" : "a number",
  );
  for (const name of roles.targets ?? []) add(name, "target", "a number, scaled to weigh the same as the others");
  for (const role of ["event", "start", "weights", "offset", "exposure", "fold", "group"] as const)
    add(roles[role], role, `the ${role} of each row`);
  add(roles.strata, "strata", "the stratum of each row");
  for (const name of roles.dropped) add(name, "left out", "as asked");
  for (const { statistics, detail, inputs } of plan.leftOut)
    if (inputs.length === 1) add(statistics.name, "left out", detail, { missing: statistics.missing });
  plan.used.forEach(({ statistics: { name, missing }, detail, inputs, features }, j) => {
    if (inputs.length > 1) return;
    const powers = layout.curved[j] ? `; ${layout.basis} terms to degree ${terms[j] - features.length + 1}` : "";
    add(name, "feature", detail + powers, { type: plan.columns[j].type, missing, terms: terms[j] });
  });
  return [...types.keys()].flatMap((name) => uses.get(name) ?? []);
}

function familyChoice({ target, familyReason }: Plan, family: FamilyInput): string {
  const facts = [
    familyReason,
    familyKind(target.family).link === "logit" && target.labels && `${quote(target.labels[1])} is positive`,
    target.survival?.positive !== undefined && `${quote(target.survival.positive)} is the event`,
    ...Object.entries(typeof family === "object" ? family : {}).map(
      ([name, value]) => name !== "kind" && `${name} ${typeof value === "number" ? rounded(value) : value}`,
    ),
  ].filter(Boolean);
  return facts.length > 0 ? `${target.family} (${facts.join("; ")})` : target.family;
}

export interface ChoiceFacts {
  fit: { family: FamilyInput };
  smearing?: number;
  /** Those of the penalty. */
  parameters: Record<string, number | undefined>;
  extrapolate: boolean;
  /** How λ or the size came about. */
  origin: string;
}

export function listChoices({ plan, layout, setting, options }: Recipe, facts: ChoiceFacts): FitResult["choices"] {
  const { filter, method = "newton" } = options;
  const curved = layout.curved.includes(true);
  const parameters = Object.entries(facts.parameters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `, ${name} ${value}`);
  const degrees = Object.entries(options.degrees ?? {}).map(([name, degree]) => `, ${degree} for ${quote(name)}`);
  const cut = [
    filter?.top !== undefined && `top ${filter.top}`,
    filter?.threshold !== undefined && `above ${filter.threshold}`,
  ];
  const choices: [ChoiceName, string | false | undefined][] = [
    ["family", familyChoice(plan, facts.fit.family)],
    [
      "target",
      facts.smearing !== undefined &&
        `its logarithm is fitted and scored; a prediction is exp(η) × ${rounded(facts.smearing)}`,
    ],
    ["target", plan.target.several && "each is fitted and scored in units of its standard deviation"],
    ["penalty", setting.penalty + parameters.join("")],
    [traitsOf({ setting }).bySize ? "size" : "lambda", facts.origin],
    ["degree", `${layout.degree}${degrees.join("")}${options.interactions ? ", with interactions" : ""}`],
    ["basis", curved && `${layout.basis}${options.intercept === false ? " (there is no intercept)" : ""}`],
    [
      "beyond the training range",
      curved && (facts.extrapolate ? "the polynomial continues" : "higher terms stay level"),
    ],
    ["filter", filter && `${filter.method}, ${cut.filter(Boolean).join(", ")}, learned in each fold`],
    [
      "missing cells",
      { mean: "the training mean, and an indicator", drop: "the row is left out", error: "an error" }[
        options.missing ?? "mean"
      ],
    ],
    ["intercept", options.intercept === false ? "no" : "yes"],
    ["standardize", options.standardize === false ? "no" : "yes"],
    ["method", method !== "newton" && method],
  ];
  return choices.filter((choice): choice is [ChoiceName, string] => Boolean(choice[1]));
}

export function chooserOf({ options }: Recipe, validation?: Validation): FitResult["chosenBy"] {
  if (options.budget !== undefined) return "budget";
  return validation && (options.lambda ?? options.size) === undefined ? "validation" : "user";
}

/** How this λ or size came about, in words. */
export function originOf(recipe: Recipe, point: number, validation?: Validation): string {
  const { setting, options } = recipe;
  if (options.budget !== undefined) return `${rounded(point)}, which matches a budget of ${options.budget}`;
  if (traitsOf({ setting }).bySize && point < (options.size ?? 0)) return `${point}, the most that the terms allow`;
  if (!validation || chooserOf(recipe, validation) === "user") return `${point}, as given`;
  const { description, measure, criterion } = validation;
  const rule =
    options.rule === "1se" ? `the simplest within one standard error of the best ${measure}` : `the best ${measure}`;
  return `${rounded(point)}, ${criterion === "cv" || criterion === "loo" ? `${rule} in ${description}` : `by ${description}`}`;
}
