import { expect, test } from "vitest";
import { formatNumber, formatTick, shorten } from "../src/format.js";

test("a small number never rounds to 0, and a large one keeps its size", () => {
  const values = [0, 0.00031234, -6.07e-7, 12.3456, 24992.2, 3.2e12, Infinity, Number.NaN];
  expect(values.map(formatNumber)).toEqual(["0", "0.0003123", "−6.07e−7", "12.35", "24,992", "3.2e12", "∞", "–"]);
});

test("ticks keep years whole and abbreviate round amounts", () => {
  expect([2005, 0.25, 150_000, -2e6].map(formatTick)).toEqual(["2005", "0.25", "150k", "−2M"]);
});

test("a long name keeps both ends, and no character is cut in half", () => {
  expect(shorten("Neighborhood=NridgHt", 11)).toBe("Neigh…idgHt");
  expect(shorten("🙂".repeat(9), 5)).toBe("🙂🙂…🙂🙂");
});
