import fc from "fast-check";
import { expect, test } from "vitest";
import { readChunks, readTable } from "../src/index.js";
import { cutIntoPieces } from "../src/node.js";
import { readInParts, readPart } from "../src/node-internal.js";
import { cells, collect, plain, read } from "./helpers.js";
import { parquet } from "./writers.js";

test("numbers of any length are read exactly as `Number` reads them", async () => {
  const written = fc.stringMatching(/^-?(0|[1-9][0-9]{0,17})\.0{0,6}[0-9]{1,24}(e[+-]?[0-2]?[0-9])?$/, { size: "max" });
  const doubles = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value.toExponential(18));
  // Each lies on, or next to, the middle between two doubles.
  const ties = ["9007199254740993.0", "4503599627370496.5", "4503599627370497.5", "1.00000000000000011102230246251565"];
  const list = [...ties, ...fc.sample(fc.oneof(written, doubles), { seed: 1, numRuns: 20_000 })];
  const { x } = await read(`i,x\n${list.map((cell) => `1,${cell}\n`).join("")}`, { keepTotals: true });
  expect(list.filter((cell, i) => !Object.is(x[i], Number(cell)))).toEqual([]);
});

// Asking for a column `verbatim` leaves every row to the CSV parser.
test("rows read from their bytes are those that the CSV parser gives", async () => {
  const odd = [
    "",
    " ",
    "NA",
    "007",
    "1.",
    ".5",
    "+3",
    "1e3",
    "1.5e",
    "2 ",
    '"4"',
    '"1,5"',
    '"a\nb"',
    '"q""r"',
    'x"y',
    "é",
    "-",
  ];
  const cell = fc.oneof(fc.integer({ min: -99, max: 99 }).map(String), fc.constantFrom("0.25", "-7.5", ...odd));
  const row = fc.oneof(
    { arbitrary: fc.tuple(cell, cell, cell), weight: 30 },
    { arbitrary: fc.array(cell, { maxLength: 4 }), weight: 1 },
  );
  const line = fc.tuple(row, fc.constantFrom("\n", "\n", "\r\n"));
  const outcome = (text, options) =>
    readTable(text, { header: true, skip: 0, ...options }).then(
      ({ columns, rowNumbers, notes }) => ({ columns, rowNumbers, notes }),
      (error) => error.message,
    );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 12 }), fc.constantFrom(",", ";", "\t"), async (lines, separator) => {
      const text = [[["a", "b", "c"], "\n"], ...lines].map(([some, end]) => some.join(separator) + end).join("");
      expect(await outcome(text, { separator })).toEqual(await outcome(text, { separator, verbatim: ["a"] }));
    }),
    { seed: 3, numRuns: 400 },
  );
});

test("Parquet's doubles are the same whether or not Snappy could pack them, and with gaps", async () => {
  const measured = Array.from({ length: 30_000 }, (_, i) => Math.sin(i + 1));
  const columns = {
    measured,
    round: measured.map((_, i) => i + 0.5),
    gaps: measured.map((x, i) => (i % 999 ? x : null)),
  };
  expect(await read(parquet(columns, 20_000))).toEqual(columns);
});

const ROWS = 6000;
const line = (i) =>
  `${i},${i % 9}.5,${i % 2 ? `"line\n${i % 5},""quoted""\n"` : '5" disk'}\n${i % 700 === 0 ? "\n" : ""}`;
const body = Array.from({ length: ROWS }, (_, i) => line(i)).join("");
const text = `Title\nn,x,kind\n${body}`;

async function readPieces(file, options = {}) {
  const pieces = await cutIntoPieces(file, 5, options);
  const chunks = [];
  for (const piece of pieces) chunks.push(...(await collect(readChunks(file, { ...options, piece }))));
  return { pieces, chunks };
}

test("pieces of a CSV file add up to the whole, with its row numbers, although cells hold line breaks", async () => {
  const { pieces, chunks } = await readPieces(new Blob([text]));
  const whole = await readTable(text);
  expect(pieces).toHaveLength(5);
  for (const j of [0, 1, 2])
    expect(chunks.flatMap(({ columns }) => cells(columns[j]))).toEqual(cells(whole.columns[j]));
  expect(chunks.flatMap(({ rowNumbers }) => [...rowNumbers])).toEqual([...whole.rowNumbers]);
});

test.each([
  ["totals", `${text}${(ROWS * (ROWS - 1)) / 2},26991,all\n`],
  ["quotes behind backslashes", `n,x,kind\n${'1,2,"a \\"b\\" c"\n'.repeat(ROWS)}`],
  ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
])("a file with %s is one piece", async (_, content) => {
  const { pieces, chunks } = await readPieces(new Blob([content]));
  expect(pieces).toHaveLength(1);
  expect(chunks.at(-1).profile.rows).toBe(ROWS);
});

const inParts = (file) =>
  readInParts(file, {}, async (options, piece) => structuredClone(await readPart(file, options, piece)), 2);

test.each([
  ["CSV", `${text}${(ROWS * (ROWS - 1)) / 2},26991,all\n\nSource: made up\n`],
  ["Parquet", parquet({ a: [1.5, null, 3], b: ["x", "NA", "y"], c: [1n, 2n, 3n], d: [0.1, 0.2, 0.3] }, 2)],
])("%s read in parts is the table read whole", async (_, content) => {
  const [parts, whole] = [await inParts(new Blob([content])), await readTable(content)];
  expect(plain(parts)).toEqual(plain(whole));
  expect([parts.rowNumbers, parts.notes]).toEqual([whole.rowNumbers, whole.notes]);
});

test("a bad row in a later part is named by its number in the file", async () => {
  await expect(inParts(new Blob([`${text}1,2\n${body.slice(0, 7)}`]))).rejects.toThrow(/row 6012 has 2 cells/);
});
