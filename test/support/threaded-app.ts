// An application to be bundled. It repeats one job until its workers have taken part, and prints what it saw.
import { createHash } from "node:crypto";
import { asMatrix } from "../../packages/linalg/dist/index.js";
import { fitPath } from "../../packages/solvers/dist/index.js";
import { sample } from "../../packages/solvers/test/support/sample.js";
import { crossValidate } from "../../packages/validation/dist/index.js";

const { job, threads, fault = "" } = JSON.parse(process.argv[2]);

// Whether workers start depends on the cores and, for folds, on the clock. Neither is left to the machine.
process.getBuiltinModule("node:os").availableParallelism = () => 2;
let clock = 0;
performance.now = () => {
  clock += 100;
  return clock;
};

// In every worker, each call of a WebAssembly kernel is counted, and then runs into the fault if there is one.
const calls = new Int32Array(new SharedArrayBuffer(4));
const WATCH = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, parameters) {
    const calls = process.getBuiltinModule("node:worker_threads").workerData;
    const watched = (kernel) => (...values) => { Atomics.add(calls, 0, 1); ${fault}; return kernel(...values); };
    const entries = Object.entries(new Instance(...parameters).exports);
    return { exports: Object.fromEntries(entries.map(([name, kernel]) => [name, watched(kernel)])) };
  },
});`;
const host = process.getBuiltinModule("node:worker_threads");
let workers = 0;
host.Worker = class extends host.Worker {
  constructor(source, options) {
    super(WATCH + source, { ...options, workerData: calls });
    workers++;
  }
};

const { x: rows, y, family } = sample({ family: "binomial", ...(job === "path" && { rows: 6001, columns: 131 }) });
const x = asMatrix(rows);
const JOBS = {
  path: (count) => fitPath(x, y, { family, threads: count }).solutions,
  folds: async (count) => (await crossValidate(x, y, { family, folds: 4, threads: count })).mean,
};
const digest = async (count) =>
  createHash("sha256")
    .update(JSON.stringify(await JOBS[job](count)))
    .digest("hex");

const digests = new Set([await digest(1)]);
let error: string | undefined;
try {
  // Workers start once the jobs so far would have paid for them.
  for (let round = 0; workers > 0 ? Atomics.load(calls, 0) === 0 : round < 6; round++)
    digests.add(await digest(threads));
  digests.add(await digest(threads));
} catch (caught) {
  error = caught.message;
  digests.add(await digest(1));
}
console.log(JSON.stringify({ workers, distinctResults: digests.size, error }));
