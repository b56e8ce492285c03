/** A number that one cell gives, such as a level's indicator or one knot's weight. Most are 0 in any row. */
export interface Feature {
  value: number;
  /** The products that have no other feature. */
  alone: Product[];
  /** The products with other features that are looked at only when this one is not 0. */
  leads: Product[];
  /** Whether some product multiplies it by another. */
  joint: boolean;
}

/** A coefficient of one output, times a leading feature and these others. */
export interface Product {
  others: Feature[];
  output: number;
  coefficient: number;
  /** Where its value counts among the contributions: in equal parts for each of its columns. */
  credits: number[];
}

export function newFeature(): Feature {
  return { value: 0, alone: [], leads: [], joint: false };
}

/** Adds up one row's products. Its work grows with the features that are not 0, however many levels or words there are. */
export class Sum {
  readonly #starts: readonly number[];
  readonly #joint: Feature[] = [];
  #count = 0;
  readonly outputs: Float64Array;
  /** Each column's part of each output, at column × outputs + output. It is empty unless it is asked for. */
  readonly contributions: Float64Array;

  constructor(starts: readonly number[], creditedColumns: number) {
    this.#starts = starts;
    this.outputs = new Float64Array(starts.length);
    this.contributions = new Float64Array(creditedColumns * starts.length);
  }

  begin(): void {
    while (this.#count > 0) this.#joint[--this.#count].value = 0;
    for (let c = 0; c < this.#starts.length; c++) this.outputs[c] = this.#starts[c];
    if (this.contributions.length > 0) this.contributions.fill(0);
  }

  set(feature: Feature, value: number): void {
    const { alone } = feature;
    for (let k = 0; k < alone.length; k++) this.#add(alone[k], value);
    if (!feature.joint || value === 0) return;
    feature.value = value;
    this.#joint[this.#count++] = feature;
  }

  /** Adds the products of several features, once every cell has been given. */
  end(): void {
    for (let k = 0; k < this.#count; k++) {
      const lead = this.#joint[k];
      for (const product of lead.leads) {
        let value = lead.value;
        for (let j = 0; j < product.others.length; j++) value *= product.others[j].value;
        if (value !== 0) this.#add(product, value);
      }
    }
  }

  #add({ output, coefficient, credits }: Product, value: number): void {
    const term = coefficient * value;
    this.outputs[output] += term;
    for (let k = 0; k < credits.length; k++) this.contributions[credits[k]] += term / credits.length;
  }
}
