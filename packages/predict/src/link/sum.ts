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
export interface Sum {
  outputs: Float64Array;
  /** Each column's part of each output, at column × outputs + output. It is empty unless it is asked for. */
  contributions: Float64Array;
  begin(): void;
  set(feature: Feature, value: number): void;
  /** Adds the products of several features, once every cell has been given. */
  end(): void;
}

export function newSum(starts: readonly number[], creditedColumns: number): Sum {
  const outputs = new Float64Array(starts.length);
  const contributions = new Float64Array(creditedColumns * starts.length);
  const active: Feature[] = [];
  const add = ({ output, coefficient, credits }: Product, value: number): void => {
    outputs[output] += coefficient * value;
    for (let k = 0; k < credits.length; k++) contributions[credits[k]] += (coefficient * value) / credits.length;
  };
  return {
    outputs,
    contributions,
    begin(): void {
      while (active.length > 0) (active.pop() as Feature).value = 0;
      for (let k = 0; k < starts.length; k++) outputs[k] = starts[k];
      if (creditedColumns) contributions.fill(0);
    },
    set(feature, value): void {
      for (let k = 0; k < feature.alone.length; k++) add(feature.alone[k], value);
      if (!feature.joint || value === 0) return;
      feature.value = value;
      active.push(feature);
    },
    end(): void {
      for (const lead of active) {
        for (const product of lead.leads) {
          let { value } = lead;
          for (let k = 0; k < product.others.length; k++) value *= product.others[k].value;
          if (value !== 0) add(product, value);
        }
      }
    },
  };
}
