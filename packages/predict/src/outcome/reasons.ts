/** A column, and how far it moves a row's η from the average row's. */
export interface Reason {
  column: string;
  /** On the scale of η: log odds for classes, a logarithm under a log link, and otherwise the target's units. */
  contribution: number;
}

/** Why a row has its η, which is `baseline` + the reasons' contributions + `rest`. */
export interface Explanation {
  /** The columns that moved it most, the largest first. */
  reasons: Reason[];
  /** What the other columns add. */
  rest: number;
  /** The η of the average row. */
  baseline: number;
}

/** Explains rows by their `count` largest contributions. `averages` is laid out as `contributions`: column by column. */
export function explainer(
  names: readonly string[],
  intercepts: readonly number[],
  averages: Float64Array,
  count: number,
): (contributions: Float64Array, output: number) => Explanation {
  const width = averages.length / names.length;
  const baselines = intercepts.map((intercept, c) =>
    names.reduce((sum, _, j) => sum + averages[j * width + c], intercept),
  );
  return (contributions, output) => {
    const reasons: Reason[] = [];
    let rest = 0;
    for (let j = 0; j < names.length; j++) {
      const contribution = contributions[j * width + output] - averages[j * width + output];
      let rank = reasons.length;
      while (rank > 0 && Math.abs(contribution) > Math.abs(reasons[rank - 1].contribution)) rank--;
      if (rank === count) rest += contribution;
      else reasons.splice(rank, 0, { column: names[j], contribution });
      if (reasons.length > count) rest += (reasons.pop() as Reason).contribution;
    }
    return { reasons, rest, baseline: baselines[output] };
  };
}
