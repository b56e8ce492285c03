import { gzipSync } from "node:zlib";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { mergeProfiles, readChunks, readTable, settleProfile } from "../src/index.js";
import { readable } from "../src/internal.js";
import { cells, collect, inPieces, plain, read } from "./helpers.js";
import { parquet } from "./writers.js";

const expected = { town: ["Köln", "Oslo", null], x: [1.5, null, -3], day: ["2024-01-31", "2024-02-01", "2024-02-02"] };
const names = Object.keys(expected);
const typed = { ...expected, day: expected.day.map((day) => new Date(day)) };
const rowsOf = (columns) => [0, 1, 2].map((i) => names.map((name) => columns[name][i]));
const records = rowsOf(expected).map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
const sheet = [names, ...rowsOf(typed)];
const workbook = (sheets) => writeWorkbook(sheets.map((one) => ({ ...one, dateFormat: "yyyy-mm-dd" }))).toBuffer();

const files = {
  csv: [names, ...rowsOf(expected)].map((row) => row.join()).join("\n"),
  "json records": JSON.stringify(records, null, 1),
  "json columns": JSON.stringify(expected),
  "json rows": JSON.stringify([names, ...rowsOf(expected)]),
  "json wrapped": JSON.stringify({ count: 3, data: records }),
  "json split": JSON.stringify({ columns: names, index: [0, 1, 2], data: rowsOf(expected) }),
  "json by row number": JSON.stringify({ ...records }),
  jsonl: records.map((record) => JSON.stringify(record)).join("\r\n"),
  xlsx: await workbook([
    { sheet: "About", data: [["Sales"]] },
    { sheet: "Data", data: [["Title"], [], ...sheet] },
  ]),
  parquet: parquet(typed, 2),
  "arrow file": tableToIPC(tableFromArrays(typed), { format: "file" }),
  "arrow stream": tableToIPC(tableFromArrays(typed), { format: "stream" }),
};

describe.each(Object.entries(files))("%s", (kind, content) => {
  const bytes = Buffer.from(content);
  test("is recognized by its content", async () => {
    const table = await readTable(new Blob([bytes]));
    expect(table.format).toBe(kind.split(" ")[0]);
    expect(plain(structuredClone(table))).toEqual(expected);
  });
  test("reads the same through gzip and a stream", async () => {
    expect(await read(inPieces(gzipSync(bytes), 7))).toEqual(expected);
  });
  test.skipIf(kind === "csv")("names the file when it is cut short", async () => {
    await expect(readTable(bytes.subarray(0, bytes.length - 30), { name: "cut" })).rejects.toThrow(/^cut/);
  });
});

test("a damaged gzip file is an error, not a shorter table", async () => {
  const packed = gzipSync(`x,y\n${"1,2\n".repeat(50_000)}`);
  await expect(readTable(packed.subarray(0, -20), { name: "f.gz" })).rejects.toThrow(/f\.gz is a damaged/);
  packed[packed.length - 6] ^= 1;
  await expect(readTable(packed, { name: "f.gz" })).rejects.toThrow(/f\.gz is a damaged/);
});

test("a sheet is picked by name or number", async () => {
  const book = await workbook([
    {
      sheet: "A",
      data: [
        ["a", "b"],
        [1, 2],
      ],
    },
    {
      sheet: "B",
      data: [
        ["c", "d"],
        [3, 4],
      ],
    },
  ]);
  expect(await read(book, { sheet: "b" })).toEqual({ c: [3], d: [4] });
  expect(await read(book, { sheet: 2 })).toEqual({ c: [3], d: [4] });
  await expect(read(book, { sheet: "C" })).rejects.toThrow(/no sheet "C"; it has "A", "B"/);
});

test("64-bit integers are numbers, and lists spoil only their own column", async () => {
  expect(await read(parquet({ n: [1n, 2n ** 40n] }))).toEqual({ n: [1, 2 ** 40] });
  const { columns } = await readTable('{"a":1,"b":[1]}\n{"a":2,"__proto__":5}\n');
  expect(columns.map(({ name, type }) => [name, type])).toEqual([
    ["a", "number"],
    ["b", "unreadable"],
    ["__proto__", "number"],
  ]);
});

test.each([
  ["part the names of a header", "a\u00a0b\u00a0\u00a0c\n1 2 3\n4 5 6\n", { a: [1, 4], b: [2, 5], c: [3, 6] }],
  ["part some of them", "a\u00a0b c\n1 2 3\n4 5 6\n", { a: [1, 4], b: [2, 5], c: [3, 6] }],
  ["hold a name or a number together", "a\u00a0b c\n1\u00a0200 3\n4 6\n", { "a\u00a0b": [1200, 4], c: [3, 6] }],
])("in a spaced table, no-break spaces may %s", async (_, text, columns) => {
  expect(await read(text)).toEqual(columns);
});

describe("LIBSVM", () => {
  const text = "+1 1:0.5 4:2 # first\n-1\n-1 qid:3 4:-1 2:3\n";
  test("stays sparse", async () => {
    const table = await readTable(text);
    expect(plain(table)).toEqual({ label: [1, -1, -1], 1: [0.5, 0, 0], 2: [0, 0, 3], 3: [0, 0, 0], 4: [2, 0, -1] });
    expect(table.columns[4]).toMatchObject({ type: "sparse", rowIndices: Int32Array.of(0, 2) });
  });
  test("has no column for the gaps between far indices, unless it is asked for", async () => {
    const far = "1 2:1 900000:3\n0 70:2\n";
    const table = await readTable(far);
    expect(plain(table)).toEqual({ label: [1, 0], 2: [1, 0], 70: [0, 2], 900000: [3, 0] });
    expect(table.notes).toEqual(["Left out 899,997 features that are 0 in every row."]);
    const [chunk] = await collect(readChunks(far, { readings: new Map([["5", { type: "number" }]]) }));
    expect(chunk.columns.map(({ name }) => name)).toEqual(["label", "2", "5", "70", "900000"]);
  });
  test.each([
    ["1 1:2\n1 2:x\n", /row 2: "2:x" is not an index and a finite value/],
    ["1 1:2 1:3\n", /row 1: "1:3" is not the only value/],
    ["1 999999999:1\n", /999,999,999 columns/],
  ])("%j is refused", async (bad, message) => {
    await expect(readTable(bad)).rejects.toThrow(message);
  });
});

describe("chunks", () => {
  const rows = 60_000;
  const lines = Array.from({ length: rows }, (_, i) => `${i};${i % 7},5;level ${i % 3}\n`).join("");
  const text = `n;x;kind\n${lines}`;

  test.each([
    [
      "CSV with totals",
      `${text}Total;${Array.from({ length: rows }, (_, i) => (i % 7) + 0.5).reduce((a, b) => a + b)};\n`,
    ],
    ["gzip", gzipSync(text)],
    ["Parquet", parquet({ n: Array.from({ length: rows }, (_, i) => i + 0.5) }, 10_000)],
    ["LIBSVM", Array.from({ length: rows }, (_, i) => `${i} 1:${i % 5}\n`).join("")],
  ])("of %s add up to the whole table", async (_, input) => {
    const chunks = await collect(readChunks(input, { chunkCells: 10_000 }));
    const whole = await readTable(input);
    expect(chunks.length).toBeGreaterThan(2);
    expect(whole.rows).toBe(rows);
    expect(chunks.flatMap((chunk) => cells(chunk.columns[0]))).toEqual(cells(whole.columns[0]));
    expect(chunks.at(-1).profile.rows).toBe(rows);
  });

  test("profiles of shards merge, through JSON, into the readings of the whole", async () => {
    const shards = ["x;y\n1,234;1\n", "x;y\n2,5;a\n3;b\n"];
    const profiles = await Promise.all(shards.map(async (shard) => (await collect(readChunks(shard))).at(-1).profile));
    const { readings } = settleProfile(JSON.parse(JSON.stringify(profiles)).reduce(mergeProfiles));
    expect(await read(shards[0], { readings })).toEqual({ x: [1.234], y: ["1"] });
  });

  test("late evidence against an earlier chunk's reading is an error", async () => {
    const readings = new Map([["x", { type: "number", decimal: "." }]]);
    const chunks = await collect(
      readChunks(`x;y\n${"1,234;1\n".repeat(99_000)}2,5;1\n`, { readings, chunkCells: 100 }),
    );
    expect(() => readable(chunks.at(-1).columns[0])).toThrow(/later rows have a decimal comma/);
  });

  test("a slow reader holds the input back, also through gzip", async () => {
    let pulled = 0;
    const member = gzipSync(lines);
    async function* endless() {
      for (; pulled < 1000; pulled++) yield member;
    }
    for await (const _ of readChunks(endless(), { chunkCells: 1000 })) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      break;
    }
    expect(pulled).toBeLessThan(5);
  });
});

test.each([
  ["JSON", '// exported today\n```json\n[{"a": NaN, "b": "NaN #1"},\n{"a": 2, "b": "x\u2028// y"}]\n```\n'],
  ["JSON Lines", '# exported today\n{"a": NaN, "b": "NaN #1"}\n{"a": 2, "b": "x\u2028// y"}\n'],
])("%s may have comments, a fence and Python's NaN", async (_, text) => {
  expect(await read(text)).toEqual({ a: [null, 2], b: ["NaN #1", "x\u2028// y"] });
});

test("Arrow packed with zstd gives its 64-bit numbers", async () => {
  // pyarrow's stream of the int64 column n = 1, 2, 3.
  const stream =
    "/////3gAAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAMAAAACAAIAAAABAAIAAAABAAAAAEAAAAUAAAAEAAUAAgABgAHAAwAAAAQABAAAAAAAAECEAAAABwAAAAEAAAAAAAAAAEAAABuAAAACAAMAAgABwAIAAAAAAAAAUAAAAD/////oAAAABQAAAAAAAAADAAYAAYABQAIAAwADAAAAAADBAAcAAAAKAAAAAAAAAAAAAAADAAeABAABAAIAAwADAAAAFAAAAAkAAAAGAAAAAMAAAAAAAAAAAAAAAAABgAIAAcABgAAAAAAAAECAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAJQAAAAAAAAAAAAAAAQAAAAMAAAAAAAAAAAAAAAAAAAAYAAAAAAAAACi1L/0gGKUAAGABAAIAAwAAAAAAAAACAGDgAWABAAAA/////wAAAAA=";
  expect(await read(Buffer.from(stream, "base64"))).toEqual({ n: [1, 2, 3] });
});

test("Python's NaN in JSON is missing, and its Infinity is an error that names the cell", async () => {
  expect(await read('[{"x": NaN, "s": "NaN Infinity"}]')).toEqual({ x: [null], s: ["NaN Infinity"] });
  await expect(read('[{"x": 1}, {"x": -Infinity}]')).rejects.toThrow(/row 2, column "x".*not a finite number/);
});
