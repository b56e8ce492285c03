import type { Factor, ModelTerm } from "../file/terms.js";
import type { Encoded } from "./input.js";
import { type Feature, newFeature } from "./sum.js";

/** Whether a term's polynomials are held within their ranges, unless the model extrapolates. */
export function isCurved({ factors }: ModelTerm): boolean {
  return factors.length > 1 || ("degree" in factors[0] && factors[0].degree > 1);
}

/** A product is led by a feature that is seldom set, so that most rows never look at it. */
const isDense = ({ factor }: Encoded): boolean => factor.kind === "value" || factor.kind === "polynomial";

/** Turns terms into products of features, which equal factors share. */
export class Features {
  readonly #columns = new Map<string, Map<string, Encoded>>();
  readonly #extrapolate: boolean;

  constructor(extrapolate: boolean) {
    this.#extrapolate = extrapolate;
  }

  /** The factors of a column that the terms so far have used. */
  of(column: string): Encoded[] {
    return [...(this.#columns.get(column)?.values() ?? [])];
  }

  #encode(factor: Factor, curved: boolean): Encoded {
    const held = curved && !this.#extrapolate && factor.kind === "polynomial";
    const known = this.#columns.get(factor.column) ?? new Map<string, Encoded>();
    const key = JSON.stringify([held, Object.entries(factor).sort()]);
    const encoded = known.get(key) ?? {
      factor,
      held,
      features: ("knots" in factor ? factor.knots : [0]).map(newFeature),
    };
    this.#columns.set(factor.column, known.set(key, encoded));
    return encoded;
  }

  /** Adds a term whose coefficients are for `outputs`. `creditsOf` says where its part of an output is to be counted. */
  add(term: ModelTerm, outputs: readonly number[], creditsOf: (output: number) => number[]): void {
    const encoded = term.factors.map((factor) => this.#encode(factor, isCurved(term)));
    const leader = Math.max(
      encoded.findIndex((one) => !isDense(one)),
      0,
    );
    const credits = outputs.map(creditsOf);
    const choices = encoded.reduce<Feature[][]>(
      (sofar, { features }) => sofar.flatMap((chosen) => features.map((feature) => [...chosen, feature])),
      [[]],
    );
    term.coefficients.forEach((coefficient, at) => {
      if (coefficient === 0) return;
      const chosen = choices[Math.floor(at / outputs.length)];
      const c = at % outputs.length;
      const others = chosen.toSpliced(leader, 1);
      const product = { others, output: outputs[c], coefficient, credits: credits[c] };
      chosen[leader][others.length > 0 ? "leads" : "alone"].push(product);
      for (const feature of chosen) feature.joint ||= others.length > 0;
    });
  }
}
