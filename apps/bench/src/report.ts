import type { Verdict } from "./judge.js";

const NAME_WIDTH = 24;
const WIDTH = 12;

function line(name: string, solver: string, ...figures: string[]): string {
  return [name.padEnd(NAME_WIDTH), solver.padEnd(WIDTH), ...figures.map((cell) => cell.padStart(WIDTH))]
    .join("")
    .trimEnd();
}

const milliseconds = (seconds?: number): string => (seconds === undefined ? "" : (1e3 * seconds).toFixed(2));
const ratio = (value?: number): string => (value ? `${value.toFixed(2)}x` : "");
const error = (value: number | string = ""): string => (typeof value === "number" ? value.toExponential(1) : value);

export const HEADER: string = line("case", "solver", "ms", "first call", "vs peer", "excess", "curve error");

export function verdictLine({ name, solver, seconds, firstCall, speedup, excess, curveError }: Verdict): string {
  return line(
    name,
    solver,
    milliseconds(seconds),
    milliseconds(firstCall),
    ratio(speedup),
    error(excess),
    error(curveError),
  );
}

/** The geometric mean of Shrinkfit's speed-ups, if it had any peer. */
export function meanLine(verdicts: readonly Verdict[]): string {
  const logs = verdicts.flatMap(({ solver, speedup }) =>
    solver === "shrinkfit" && speedup ? [Math.log(speedup)] : [],
  );
  if (logs.length === 0) return "No peer ran, so accuracy is unverified. See apps/bench/README.md.";
  return line(
    `geometric mean of ${logs.length}`,
    "shrinkfit",
    "",
    "",
    ratio(Math.exp(logs.reduce((a, b) => a + b) / logs.length)),
  );
}
