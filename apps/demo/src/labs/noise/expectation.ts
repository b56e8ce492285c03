import { type Notice, noticeOf } from "@shrinkfit/core";
import type { Point } from "@shrinkfit/plots";
import { least } from "d3-array";
import { useEffect, useState } from "preact/hooks";
import { connect } from "../../ui/remote.js";
import { LAMBDAS, TARGET_DEGREES } from "./controls.js";
import type { Totals } from "./simulation.js";
import type { SimulationApi } from "./worker.js";

export const TRIALS = 2000;
const BATCH_MILLISECONDS = 250;

// It has a worker of its own, so that the controls never wait behind it, and it goes on from where it was left.
const simulator = connect<SimulationApi>(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
let latest: Totals | undefined;

/** The simulation so far. It runs while the lab is open, until it has enough trials. */
export function useTotals(): { totals?: Totals; error?: Notice; retry(): void } {
  const [totals, setTotals] = useState(latest);
  const [error, setError] = useState<Notice>();
  useEffect(() => {
    if (error || (totals && totals.trials >= TRIALS)) return;
    simulator
      .call((api) => api.advance(BATCH_MILLISECONDS, TRIALS))
      .then(
        (next) => {
          latest = next;
          setTotals(next);
        },
        (failure) => setError(noticeOf(failure)),
      );
  }, [totals, error]);
  return { totals, error, retry: () => setError(undefined) };
}

export interface Setup {
  complexity: number;
  variance: number;
}

export interface Expectation extends Setup {
  /** The expected error against λ. */
  curve: Point[];
  best: Point;
}

export function nearest<Item>(items: readonly Item[], to: number, value: (item: Item) => number): Item {
  return least(items, (item) => Math.abs(value(item) - to)) as Item;
}

export function expectation({ trials, targets, noise }: Totals, setup: Setup): Expectation {
  const { variance } = setup;
  const complexity = nearest(TARGET_DEGREES, setup.complexity, Number);
  const target = targets.get(complexity) as Float64Array;
  const curve = LAMBDAS.map((x, k) => ({ x, y: variance + (target[k] + variance * noise[k]) / trials }));
  return { complexity, variance, curve, best: least(curve, ({ y }) => y) as Point };
}
