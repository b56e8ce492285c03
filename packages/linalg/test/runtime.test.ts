import { afterEach, beforeEach, expect, test, vi } from "vitest";

const { Memory } = WebAssembly;
const imported = () => import("../src/internal.js");
const squares = ({ gram, asMatrix, toRows }) => toRows(gram(asMatrix([[3], [4]])));

function refuse(name: "Module" | "Memory") {
  return vi.spyOn(WebAssembly, name).mockImplementation(function refused() {
    throw new Error("not here");
  });
}

beforeEach(() => vi.resetModules());
afterEach(() => {
  vi.restoreAllMocks();
  vi.doUnmock("../src/wasm/spawn.js");
});

test("where WebAssembly is forbidden, importing works, and the first product names the policy", async () => {
  refuse("Module");
  const linalg = await imported();
  expect(linalg.toRows(linalg.asMatrix([[1, 2]]))).toEqual([[1, 2]]);
  expect(() => squares(linalg)).toThrow(/not here.*wasm-unsafe-eval/);
});

test("nothing is compiled after the import", async () => {
  const linalg = await imported();
  refuse("Module");
  expect(squares(linalg)).toEqual([[25]]);
});

test("no memory is made until it is needed, and a refusal names Node's flag", async () => {
  const made = refuse("Memory");
  const linalg = await imported();
  expect(made).not.toHaveBeenCalled();
  expect(() => squares(linalg)).toThrow(/not here.*node --disable-wasm-trap-handler/);
});

test("it settles for the memory that is granted, and states that limit", async () => {
  vi.spyOn(WebAssembly, "Memory").mockImplementation(function granted(limits) {
    if (limits.maximum > 5000) throw new RangeError("Out of memory");
    return new Memory(limits);
  });
  const linalg = await imported();
  expect(squares(linalg)).toEqual([[25]]);
  expect(() => linalg.withWorkspace(1, (space) => space.scratch(2 ** 26))).toThrow(/513 MiB.*ends at 256 MiB/);
});

async function poolWith(spawn) {
  vi.doMock("../src/wasm/spawn.js", () => ({ availableThreads: () => 2, spawn }));
  return import("../src/wasm/parallel.js");
}

test("a worker that does not start is reported, and its work is done", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { run } = await poolWith((_source, { onError }) => ({ post: () => onError(new Error("no threads left")) }));
  (await imported()).withWorkspace(2, (space) => {
    const values = space.copy([1, 2]);
    run({ kernel: "zero", tasks: [[values.byteOffset, 16]], threads: 2, work: 1e9 });
    expect([...values]).toEqual([0, 0]);
  });
  expect(warn.mock.calls[0][0]).toMatch(/no threads left/);
});

test("a task that fails in a worker throws that worker's error", async () => {
  const { spawn } = await vi.importActual("../src/wasm/spawn.js");
  let control: Int32Array;
  const { run } = await poolWith((source, events) => ({
    post(message) {
      ({ control } = message);
      spawn(source, events).post(message);
    },
  }));
  const untilClaimed = () => {
    while (Atomics.load(control, 0) > 0) Atomics.wait(control, 1, 0, 5);
  };
  (await imported()).withWorkspace(1, (space) => space.scratch(1));
  const job = { kernel: "zero", tasks: [[2 ** 30, 16]], threads: 2, work: 1e9, meanwhile: untilClaimed };
  expect(() => run(job)).toThrow(/a worker thread failed \(RuntimeError: memory access out of bounds/);
});
