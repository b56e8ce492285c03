import type { ModelTerm } from "../file/terms.js";
import type { Encoded } from "./input.js";
import { type Feature, newFeature, type Product } from "./sum.js";

/** The factors of each column that the terms so far have used. Equal factors share their features. */
export type Encodings = Map<string, Map<string, Encoded>>;

/** Whether a term's polynomials are held within their ranges, unless the model extrapolates. */
export function isCurved({ factors }: ModelTerm): boolean {
  return factors.length > 1 || ("degree" in factors[0] && factors[0].degree > 1);
}

/** Turns a term into products of features, one for each of its coefficients. */
export function addTerm(
  encodings: Encodings,
  term: ModelTerm,
  extrapolate: boolean,
  outputs: Pick<Product, "output" | "credits">[],
): void {
  let choices: Feature[][] = [[]];
  for (const factor of term.factors) {
    const held = factor.kind === "polynomial" && !extrapolate && isCurved(term);
    const known = encodings.get(factor.column) as Map<string, Encoded>;
    const key = held + JSON.stringify(factor);
    const encoded = known.get(key) ?? {
      factor,
      held,
      features: ("knots" in factor ? factor.knots : [0]).map(newFeature),
    };
    known.set(key, encoded);
    // A product is led by a feature that is seldom set, so that most rows never look at it.
    const isDense = factor.kind === "value" || factor.kind === "polynomial";
    choices = choices.flatMap((chosen) =>
      encoded.features.map((one) => (isDense ? [...chosen, one] : [one, ...chosen])),
    );
  }
  term.coefficients.forEach((coefficient, at) => {
    if (coefficient === 0) return;
    const chosen = choices[Math.floor(at / outputs.length)];
    const [lead, ...others] = chosen;
    (others.length > 0 ? lead.leads : lead.alone).push({ others, coefficient, ...outputs[at % outputs.length] });
    for (const feature of chosen) feature.joint ||= others.length > 0;
  });
}
