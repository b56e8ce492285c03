import { pick } from "@shrinkfit/linalg";
import {
  elasticNet,
  firstDifferences,
  groupLasso,
  l0,
  lasso,
  mcp,
  oddPowers,
  type Penalty,
  ridge,
  scad,
  secondDifferences,
  tikhonov,
} from "@shrinkfit/regularizers";
import { nameIndex, noSuchColumn, quote } from "@shrinkfit/tables";
import { termDegree } from "@shrinkfit/transforms";
import type { ByName, PenaltyName } from "../types/options.js";
import type { Recipe } from "./recipe.js";

/** The options of a fit that have one entry per term. */
export interface TermwiseOptions {
  penalty: Penalty;
  penaltyFactors?: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
}

const LEAST_TERMS: Partial<Record<PenaltyName, number>> = { "first-differences": 2, "second-differences": 3 };

function penaltyOn({ plan, layout, setting, options }: Recipe, kept: readonly number[]): Penalty {
  const terms = kept.map((k) => layout.terms[k]);
  const least = LEAST_TERMS[setting.penalty] ?? 0;
  if (terms.length < least) {
    throw new Error(
      `\`penalty: ${setting.penalty}\` compares ${least} neighbouring terms, but the model has ${terms.length}`,
    );
  }
  switch (setting.penalty) {
    case "ridge":
      return ridge();
    case "elastic-net":
      return elasticNet({ l1Ratio: setting.l1Ratio ?? 0.5 });
    case "group-lasso":
      return groupLasso({ groups: terms.map((term) => String(term.map(([j]) => plan.features[j].column))) });
    case "mcp":
      return mcp({ gamma: options.gamma });
    case "scad":
      return scad({ gamma: options.gamma });
    case "l0":
      return l0({ ridge: options.l0Ridge });
    case "first-differences":
      return tikhonov({ matrix: firstDifferences(terms.length) });
    case "second-differences":
      return tikhonov({ matrix: secondDifferences(terms.length) });
    case "odd-powers": {
      const isValue = ([j]: [number, number]): boolean =>
        plan.features[j].slot === 0 && plan.columns[plan.features[j].column].type !== "category";
      return tikhonov({ matrix: oddPowers(terms.map((term) => termDegree(term.filter(isValue)))) });
    }
    default:
      return lasso();
  }
}

/** One value per term. A column's name stands for all its terms but products, and a term's own name overrides it. */
function perTerm(recipe: Recipe, option: string, given: number | ByName<number>, usual: number): Float64Array {
  const { plan, layout } = recipe;
  const isBound = option !== "penaltyFactors";
  const values = new Float64Array(layout.terms.length).fill(usual);
  const setAll = (value: number, covers: (column: number, factors: number) => boolean): void => {
    layout.terms.forEach((term, k) => {
      const columns = term.map(([j]) => plan.features[j].column);
      if (!covers(columns[0], term.length)) return;
      const curved = columns.find((column) => layout.curved[column]);
      if (isBound && Number.isFinite(value) && curved !== undefined && layout.basis !== "monomial") {
        throw new Error(
          `\`${option}\` is in the units of ${quote(plan.columns[curved].name)}, which enters through Legendre terms; ` +
            `use \`basis: monomial\`, or name a term such as ${quote(layout.names[k])}`,
        );
      }
      values[k] = value;
    });
  };
  if (typeof given === "number") {
    setAll(given, () => true);
    return values;
  }
  const columnNames = plan.columns.map(({ name }) => name);
  const [findColumn, findTerm] = [columnNames, layout.names].map(nameIndex);
  const entries = Object.entries(given);
  for (const [name, value] of entries) {
    const named = findColumn(name);
    if (named >= 0) setAll(value, (column, factors) => column === named && factors === 1);
    else if (findTerm(name) < 0) throw noSuchColumn(name, [...new Set([...columnNames, ...layout.names])], "the model");
  }
  for (const [name, value] of entries) {
    if (findColumn(name) >= 0) continue;
    if (recipe.setting.penalty === "group-lasso") {
      throw new Error(
        `with \`penalty: group-lasso\`, \`${option}\` must name whole columns, but ${quote(name)} is one term`,
      );
    }
    values[findTerm(name)] = value;
  }
  return values;
}

/** The penalty, factors and bounds of the terms at these positions in the layout. */
export function termwiseOptions(recipe: Recipe, kept: readonly number[]): TermwiseOptions {
  const valuesOf = (option: "penaltyFactors" | "lower" | "upper", usual: number): Float64Array | undefined => {
    const given = recipe.options[option];
    return given === undefined ? undefined : pick(perTerm(recipe, option, given, usual), kept);
  };
  return {
    penalty: penaltyOn(recipe, kept),
    penaltyFactors: valuesOf("penaltyFactors", 1),
    lower: valuesOf("lower", Number.NEGATIVE_INFINITY),
    upper: valuesOf("upper", Number.POSITIVE_INFINITY),
  };
}
