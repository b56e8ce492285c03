import type { Model, Spread } from "@shrinkfit/predict";
import type { Sample } from "../data/sample.js";
import { type Candidate, knotsFor, placesAmong, spreadCandidates } from "./spread-curves.js";

/** The most cells that are looked at, so that this takes next to no time. */
const MOST_CELLS = 200_000;
const ROUNDS = 15;
/** A residual counts up to this many typical ones, so that an outlier does not widen its neighbours' intervals. */
const LARGEST_RATIO = 5;
/** Each knot starts with this many typical rows. */
const PRIOR_ROWS = 5;

/** Each size over the mean size, less 1, and the variance of those. */
function excesses(sizes: Float64Array): { excess: Float64Array; variance: number } {
  const mean = (values: Float64Array): number => values.reduce((sum, value) => sum + value) / values.length;
  const largest = LARGEST_RATIO * mean(sizes);
  const held = sizes.map((size) => Math.min(size, largest));
  const typical = mean(held);
  const excess = held.map((size) => size / typical - 1);
  return { excess, variance: mean(excess.map((value) => value * value)) };
}

/** The logarithm of the relative size near each knot, and the sum of squares that those explain. */
function smooth({ size, places }: Candidate, excess: Float64Array): { steps: number[]; explained: number } {
  const [totals, counts] = [new Float64Array(size + 1), new Float64Array(size + 1).fill(PRIOR_ROWS)];
  for (let row = 0; row < places.length; row++) {
    const below = Math.floor(places[row]);
    const upper = places[row] - below;
    totals[below] += (1 - upper) * excess[row];
    counts[below] += 1 - upper;
    totals[below + 1] += upper * excess[row];
    counts[below + 1] += upper;
  }
  const steps = Array.from({ length: size }, (_, k) => Math.log1p(totals[k] / counts[k]));
  return { steps, explained: totals.reduce((sum, total, k) => sum + (total * total) / counts[k], 0) };
}

/** Where a χ² with these degrees of freedom lies with a chance of about e^−surprise (Laurent and Massart's bound). */
const threshold = (freedom: number, surprise: number): number =>
  freedom + 2 * Math.sqrt(freedom * surprise) + 2 * surprise;

/**
 * Learns how the size of a residual depends on η and on the columns: as a product of curves, one at a time. A curve
 * joins only if chance would not explain it, and is then refined freely. With even noise there is none.
 */
export function learnSpread(model: Model, sample: Sample, link: Float64Array, given: Float64Array): Spread | undefined {
  const knots = knotsFor(link);
  const ofLink: Candidate = { size: knots.length, places: placesAmong(knots, link), terms: () => [] };
  let candidates = [ofLink, ...spreadCandidates(model, sample, MOST_CELLS / sample.rows)];
  const surprise = Math.log(candidates.length) + 2;
  const chosen = new Map<Candidate, number[]>();
  const hurdle = (one: Candidate): number =>
    chosen.has(one) ? 0.5 : threshold(one.size - 1, one === ofLink ? 1 : surprise);
  const sizes = given.slice();
  for (let round = 0; round < ROUNDS; round++) {
    const { excess, variance } = excesses(sizes);
    const gains = candidates.map((candidate) => {
      const { steps, explained } = smooth(candidate, excess);
      return { candidate, steps, gain: explained / variance - hurdle(candidate) };
    });
    const { candidate, steps, gain } = gains.reduce((best, other) => (other.gain > best.gain ? other : best));
    if (!(gain > 0)) break;
    chosen.set(
      candidate,
      steps.map((step, k) => step + (chosen.get(candidate)?.[k] ?? 0)),
    );
    candidate.places.forEach((place, row) => {
      const below = Math.floor(place);
      sizes[row] *= Math.exp(-steps[below] - (place - below) * (steps[Math.ceil(place)] - steps[below]));
    });
    candidates = gains.filter((one) => one.candidate === ofLink || one.gain > -surprise).map((one) => one.candidate);
  }
  if (chosen.size === 0) return undefined;
  const terms = [...chosen].flatMap(([candidate, values]) => candidate.terms(values));
  const values = chosen.get(ofLink);
  return values ? { knots, values, terms } : { knots: [0], values: [0], terms };
}
