import { exp, log } from "@shrinkfit/linalg/internal";
import type { Coupling, FamilyRows, Loss, StratumHazard } from "./kind.js";
import { RiskSets } from "./risk-sets.js";

/**
 * Minus the log partial likelihood, less its least value. Each event is compared with the risk, w·e^η, summed over the
 * rows at risk. Under Efron's rule the l-th of m tied events leaves out l/m of the tied rows' own risk, and each has their
 * mean weight, as in Therneau and Grambsch (2000).
 */
export class PartialLikelihood implements Loss {
  readonly #rows: FamilyRows;
  readonly #sets: RiskSets;
  readonly #weights: Float64Array;
  /** By event: its weight, the share of its ties' risk that it leaves out, the risk that remains, and that when it is least. */
  readonly #eventWeights: Float64Array;
  readonly #leftOut: Float64Array;
  readonly #totals: Float64Array;
  readonly #logRatios: Float64Array;
  readonly #leastTotals: Float64Array;
  /** By row, with η lowered by `#shift`. */
  readonly #risks: Float64Array;
  /** By step: sums of the risk, the cumulative hazard, and the part of its rise that the rows ending there are spared. */
  readonly #atRisk: Float64Array;
  readonly #ending: Float64Array;
  readonly #hazards: Float64Array;
  readonly #spared: Float64Array;
  #shift = 0;

  constructor(rows: FamilyRows, efron: boolean) {
    const { y, link, space } = rows;
    const sets = new RiskSets(y, rows.weights);
    const { events, exits, times } = sets;
    const weights = rows.weights ?? new Float64Array(link.length).fill(1);
    [this.#rows, this.#sets, this.#weights] = [rows, sets, weights];
    this.#risks = new Float64Array(link.length);
    this.#logRatios = space.scratch(events.length);
    [this.#eventWeights, this.#leftOut, this.#totals, this.#leastTotals] = [0, 1, 2, 3].map(
      () => new Float64Array(events.length),
    );
    [this.#atRisk, this.#ending, this.#hazards, this.#spared] = [0, 1, 2, 3].map(() => new Float64Array(times.length));

    sets.sum(weights, this.#atRisk, this.#ending);
    for (let first = 0, end = 0; first < events.length; first = end) {
      const step = exits[events[first]];
      while (end < events.length && exits[events[end]] === step) end++;
      for (let e = first; e < end; e++) {
        this.#eventWeights[e] = this.#ending[step] / (end - first);
        this.#leftOut[e] = efron ? (e - first) / (end - first) : 0;
        this.#leastTotals[e] = this.#ending[step] * (1 - this.#leftOut[e]);
      }
    }
  }

  /** A row's curvature is its expected number of events. `coupling` has the rest of the Hessian. */
  evaluate(): void {
    const { link, loss, slope, curvature, space } = this.#rows;
    const { events, entries, exits } = this.#sets;
    const [weights, risks, hazards, spared, logRatios] = [
      this.#weights,
      this.#risks,
      this.#hazards,
      this.#spared,
      this.#logRatios,
    ];
    let shift = -Infinity;
    for (let i = 0; i < link.length; i++) if (link[i] > shift && weights[i] > 0) shift = link[i];
    for (let i = 0; i < link.length; i++) curvature[i] = link[i] - shift;
    exp(curvature, space.threads);
    for (let i = 0; i < link.length; i++) risks[i] = weights[i] * curvature[i];
    this.#shift = shift;
    this.#sumHazards();
    log(logRatios, space.threads);

    loss.fill(0);
    for (let i = 0; i < link.length; i++) slope[i] = curvature[i] * (hazards[exits[i]] - hazards[entries[i]]);
    for (let e = 0; e < events.length; e++) {
      const i = events[e];
      slope[i] -= curvature[i] * spared[exits[i]];
      loss[i] = (this.#eventWeights[e] / weights[i]) * logRatios[e] - (link[i] - shift);
    }
    curvature.set(slope);
    for (let e = 0; e < events.length; e++) slope[events[e]] -= 1;
  }

  #sumHazards(): void {
    const { events, exits } = this.#sets;
    const [atRisk, ending, hazards, spared, leftOut] = [
      this.#atRisk,
      this.#ending,
      this.#hazards,
      this.#spared,
      this.#leftOut,
    ];
    this.#sets.sum(this.#risks, atRisk, ending);
    hazards.fill(0);
    spared.fill(0);
    for (let e = 0; e < events.length; e++) {
      const step = exits[events[e]];
      // Taking off the rows that enter later can round the sum to below a part of it.
      const total = Math.max(atRisk[step], ending[step]) - leftOut[e] * ending[step];
      const rise = this.#eventWeights[e] / total;
      hazards[step] += rise;
      spared[step] += leftOut[e] * rise;
      this.#totals[e] = total;
      this.#logRatios[e] = total / this.#leastTotals[e];
    }
    this.#sets.accumulate(hazards);
  }

  /**
   * Row e of C·v is √(its weight) times how far the mean of v over event e's risk set lies from the mean over them all.
   * Neighbouring risk sets are much alike, so `coarseness` times the events still to come in a stratum share one row.
   */
  coupling(coarseness: number): Coupling {
    const sets = this.#sets;
    const { events, exits, strata } = sets;
    const [atRisk, ending, leftOut, eventWeights] = [this.#atRisk, this.#ending, this.#leftOut, this.#eventWeights];
    const risks = this.#risks.slice();
    const rises = eventWeights.map((weight, e) => weight / this.#totals[e]);
    const pools = new Int32Array(events.length);
    const poolWeights: number[] = [];
    for (let e = events.length - 1, later = 0, room = 0; e >= 0; e--, later++, room--) {
      if (strata[exits[events[e]]] !== strata[exits[events[e + 1]]]) later = room = 0;
      if (room < 1) {
        room = 1 + coarseness * later;
        poolWeights.push(0);
      }
      pools[e] = poolWeights.length - 1;
      poolWeights[pools[e]] += eventWeights[e];
    }
    const whole = poolWeights.reduce((sum, weight) => sum + weight, 0);
    const products = new Float64Array(risks.length);
    return {
      rank: poolWeights.length,
      project(v, out) {
        for (let i = 0; i < risks.length; i++) products[i] = risks[i] * v[i];
        sets.sum(products, atRisk, ending);
        out.fill(0, 0, poolWeights.length);
        let mean = 0;
        for (let e = 0; e < events.length; e++) {
          const step = exits[events[e]];
          const part = rises[e] * (atRisk[step] - leftOut[e] * ending[step]);
          out[pools[e]] += part;
          mean += part;
        }
        for (let pool = 0; pool < poolWeights.length; pool++) {
          out[pool] = (out[pool] - (poolWeights[pool] * mean) / whole) / Math.sqrt(poolWeights[pool]);
        }
      },
    };
  }

  /** The baseline hazard that goes with the η of the last `evaluate`. */
  baseline(): StratumHazard[] {
    const { times, strata } = this.#sets;
    const found: StratumHazard[] = [];
    times.forEach((time, step) => {
      if (time === -Infinity) found.push({ stratum: strata[step], times: [], hazards: [] });
      else {
        found[found.length - 1].times.push(time);
        found[found.length - 1].hazards.push(this.#hazards[step] * Math.exp(-this.#shift));
      }
    });
    return found;
  }
}
