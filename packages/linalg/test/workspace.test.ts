import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryBytes, Slab, withWorkspace } from "../src/internal.js";

test("arrays in use never overlap, whatever is released in between", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(70), fc.boolean()), { minLength: 20, maxLength: 60 }), (steps) =>
      withWorkspace(1, (space) => {
        const live = [];
        for (const [mark, [length, release]] of steps.entries()) {
          if (release && live.length > 0) space.release(live.splice(length % live.length, 1)[0].array);
          live.push({ mark, array: (mark % 2 ? space.integers(length) : space.scratch(length)).fill(mark) });
        }
        return live.every(({ mark, array }) => array.every((value) => value === mark));
      }),
    ),
    { seed: 1 },
  );
});

test("an array keeps its values when the memory grows", () => {
  withWorkspace(1, (space) => {
    const [early, before] = [space.copy([1, 2, 3]), memoryBytes()];
    space.zeros(before / 8);
    expect(memoryBytes()).toBeGreaterThan(before);
    expect([...early]).toEqual([1, 2, 3]);
  });
});

test("a request beyond the memory is refused with the limit, and what was held is given back", () => {
  const firstAddress = () => withWorkspace(1, (space) => space.scratch(10).byteOffset);
  const [address, bytes] = [firstAddress(), memoryBytes()];
  expect(() => withWorkspace(1, (space) => [space.scratch(10), space.scratch(2 ** 30)])).toThrow(/8.0 GiB.*4 GiB/);
  expect([firstAddress(), memoryBytes()]).toEqual([address, bytes]);
});

test("a slab's arrays start as zeros and never overlap", () => {
  const slab = new Slab(256);
  const arrays = Array.from({ length: 60 }, (_, k) => (k % 2 ? slab.numbers(k % 11) : slab.integers(k % 19)));
  for (const [k, array] of arrays.entries()) {
    expect([...array]).toEqual(new Array(k % 2 ? k % 11 : k % 19).fill(0));
    array.fill(k + 1);
  }
  expect(arrays.every((array, k) => array.every((value) => value === k + 1))).toBe(true);
});
