import "../../ui/thrown.js";
import { expose } from "comlink";
import { simulate, type Totals } from "./simulation.js";

const simulation = simulate();

const api = {
  /** Adds trials for about this long, but not past `mostTrials` in all. */
  advance(milliseconds: number, mostTrials: number): Totals {
    const end = performance.now() + milliseconds;
    let totals: Totals;
    do totals = simulation.next().value;
    while (totals.trials < mostTrials && performance.now() < end);
    return totals;
  },
};

export type SimulationApi = typeof api;

expose(api);
