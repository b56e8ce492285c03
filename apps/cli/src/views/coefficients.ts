import type { FitResult, Model } from "@shrinkfit/model";
import { shorten } from "@shrinkfit/plots/text";
import { aside, type Block, firstOf, grid, heading } from "./layout.js";

const MOST_FEATURES = 20;
const MOST_CLASSES = 6;
const LONGEST_LABEL = 16;
const BAR_WIDTH = 16;
const DIGITS = 7;
/** The powers of a polynomial cancel, so that its equation needs many more. */
const POLYNOMIAL_DIGITS = 15;

function digits(value: number, most: number): string {
  const rounded = Number(value.toPrecision(most));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** Pads numbers so that their decimal points line up, once they are set to the right. */
function alignPoints(texts: string[]): string[] {
  const tail = (text: string): number => /[.e].*/.exec(text)?.[0].length ?? 0;
  const longest = texts.reduce((most, text) => Math.max(most, tail(text)), 0);
  return texts.map((text) => text + " ".repeat(longest - tail(text)));
}

function bar(share: number): string {
  const halves = Math.round(2 * BAR_WIDTH * share);
  return "█".repeat(halves >> 1) + (halves % 2 ? "▌" : "");
}

/** What the equation gives, where that is not the target itself. */
function scaleOf({ family, target, labels, smearing, offset }: Model): Block {
  const plus = offset === undefined ? "" : `, plus ${offset},`;
  if (family === "binomial") return aside(`The equation${plus} gives the log odds of ${target} = ${labels?.[1]}.`);
  if (family === "multinomial")
    return aside("Each equation gives the log of a class's probability, up to a shared term.");
  if (smearing !== undefined) return aside(`The equation${plus} gives the log of ${target}.`);
  if (family === "poisson" || family === "gamma")
    return aside(`The equation${plus} gives the log of the mean of ${target}.`);
  return plus ? aside(`The equation${plus} gives ${target}.`) : [];
}

/** The features that are kept, the most important first. A polynomial's equation follows, in ordinary powers. */
export function coefficients({ terms, equations, model }: FitResult, all: boolean): Block[] {
  const kept = terms.filter(({ coefficient }) => coefficient !== 0).sort((a, b) => b.importance - a.importance);
  const [shown, more] = firstOf(kept, MOST_FEATURES, all);
  const polynomial = model.columns.some((column) => "axis" in column && column.axis);
  const classes = all ? equations : equations.slice(0, MOST_CLASSES);
  const classHeads = classes.map(({ label }) => (label === undefined ? "coefficient" : shorten(label, LONGEST_LABEL)));
  const hidden = equations.length - classes.length;
  const moreClasses = hidden > 0 ? aside(`… and ${hidden} more classes; --all lists them.`) : [];
  const equationRows = (names: string[], most: number): string[][] => {
    const columns = classes.map((equation) => {
      const values = new Map(equation.coefficients);
      return alignPoints(
        [equation.intercept, ...names.map((name) => values.get(name) ?? 0)].map((value) => digits(value, most)),
      );
    });
    return ["(intercept)", ...names].map((name, i) => [name, ...columns.map((column) => column[i])]);
  };
  const importance = shown.map((term) => [term.importance, bar(term.importance / (kept[0].importance || 1))]);
  const names = shown.map(({ name }) => name);

  if (!polynomial) {
    const [intercept, ...rows] = equationRows(names, DIGITS);
    const body = [[...intercept, "", ""], ...rows.map((row, i) => [...row, ...importance[i]])];
    const table = grid(body, ["feature", ...classHeads, "importance", ""]);
    return [[heading("Features, by importance"), ...scaleOf(model), ...table, ...more, ...moreClasses]];
  }
  const used = equations[0].coefficients.filter((_, j) =>
    equations.some((equation) => equation.coefficients[j][1] !== 0),
  );
  const [powers, morePowers] = firstOf(
    used.map(([name]) => name),
    MOST_FEATURES,
    all,
  );
  const ranking = grid(
    names.map((name, i) => [name, ...importance[i]]),
    ["term", "importance", ""],
  );
  return [
    ranking.length > 0 ? [heading("Terms, by importance"), ...ranking, ...more] : [],
    [
      heading("Equation, in ordinary powers"),
      ...scaleOf(model),
      ...grid(equationRows(powers, POLYNOMIAL_DIGITS), ["term", ...classHeads]),
      ...morePowers,
      ...moreClasses,
    ],
  ];
}
