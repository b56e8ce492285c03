import { readFileSync } from "node:fs";
import { labelKey, labelReader, numberReader } from "@shrinkfit/cells";
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readChunks, readTable, tableFromColumns, tableFromRecords, toTable } from "../src/index.js";
import { cells, collect, plain, read, readCells } from "./helpers.js";

const range = (count) => Array.from({ length: count }, (_, i) => i);

describe("cells", () => {
  test.each([
    [
      ["1,5 kg", "20kg", "3 KG"],
      [1.5, 20, 3],
    ],
    [
      ["09:30", "2:15 PM", "23:59:59"],
      [34200, 51300, 86399],
    ],
    [
      ["9007199254740992", "10000000000000000000"],
      [2 ** 53, 1e19],
    ],
  ])("%j are %j", async (written, values) => {
    expect(await readCells(written)).toEqual(values);
  });

  test.each([
    [["5 kg", "7 lb"]],
    [["5 mW", "7 MW"]],
    [["12k", "15k", "900"]],
    [["3A", "4A"]],
    [["59:30", "1:02:10"]],
    [["9007199254740993", "12"]],
    [["EU", "NA", "AS"]],
  ])("%j are labels", async (written) => {
    expect(await readCells(written)).toEqual(written);
  });

  test("NA among words is missing, with a note that names the option", async () => {
    expect((await readTable("x,y\nEMEA,1\nNA,2\n")).notes.join()).toMatch(/"NA" is read as missing in "x".*`na`/);
  });

  test("a cell means the same in a table as alone", () => {
    const written = [
      "1.10",
      "+44",
      ".5",
      "1.5e3",
      "007",
      "1,5",
      "2E3",
      "NA",
      "n/a",
      "",
      " 3 cc",
      "12:30",
      "TRUE",
      "(4)",
      "5%",
    ];
    const cell = fc.oneof(
      fc.constantFrom(...written, null, true, 3n, 2n ** 60n + 1n),
      fc.double({ noDefaultInfinity: true }),
    );
    const readings = [
      { type: "text" },
      { type: "text", literal: true },
      { type: "number", decimal: ",", unit: "cc", lenient: true },
    ];
    fc.assert(
      fc.property(cell, fc.constantFrom(...readings), (x, reading) => {
        const [inTable] = cells(tableFromColumns({ x: [x] }, { readings: new Map([["x", reading]]) }).columns[0]);
        if (reading.type === "text") expect(labelKey(inTable ?? "")).toBe(labelKey(labelReader(reading)(x)));
        else expect(inTable ?? Number.NaN).toBe(numberReader(reading)(x));
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe("rows under the table", () => {
  const body = range(40).map((i) => [`t${i % 3}`, i % 2 ? "a" : "b", ((i * 37) % 101) / 4, (i * 53) % 997]);
  const text = (...last) => [["town", "kind", "x", "y"], ...body, ...last].map((row) => `${row.join()}\n`).join("");
  const [x, y] = [2, 3].map((j) => body.reduce((sum, row) => sum + row[j], 0));
  const means = [(x / 40).toFixed(2), (y / 40).toFixed(1)];

  test.each([
    [
      "totals and means in any language",
      [
        ["Yhteensä", "", x, y],
        ["Keskiarvo", "", ...means],
      ],
    ],
    ["means alone", [["Średnia", "", ...means]]],
    [
      "minima and maxima beside the means",
      [
        ["Pienin", "", 0, 0],
        ["Keskiarvo", "", ...means],
        ["Suurin", "", 25, 954],
      ],
    ],
    ["a total in one column and a mean in another", [["Celkem", "", means[0], y]]],
  ])("%s are left out, of chunks too", async (_, last) => {
    expect((await readTable(text(...last))).rows).toBe(40);
    expect((await collect(readChunks(text(...last), { chunkCells: 1 }))).at(-1).profile.rows).toBe(40);
  });

  test("a level called Average stays, and a total that does not add up gets a warning", async () => {
    expect((await readTable(`rating,y\n${"Good,10\nAverage,30\n".repeat(9)}Average,20\n`)).rows).toBe(19);
    expect((await readTable(text(["Total", "", 1, 2]))).notices).toMatchObject([
      { level: "warning", code: "unmatched-total" },
    ]);
  });

  test("rows of data stay, gaps and all", () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 8, max: 60 }), fc.nat(), async (rows, seed) => {
        const cell = fc.oneof({ arbitrary: fc.nat(5), weight: 20 }, { arbitrary: fc.constant(""), weight: 1 });
        const lines = fc.sample(fc.tuple(fc.constantFrom("a", "b"), fc.nat(5), cell, cell, fc.nat(1)), {
          seed,
          numRuns: rows,
        });
        expect((await readTable(`g,a,b,c,d\n${lines.join("\n")}`)).rows).toBe(rows);
      }),
      { seed: 5, numRuns: 200 },
    ));
});

describe("headers", () => {
  test.each([
    ["groups above names", "id,size,,rooms,\n,w,h,bed,bath\n", ["id", "w", "h", "bed", "bath"]],
    ["repeated groups and names", "id,old,old,new,new\n,w,h,w,h\n", ["id", "old w", "old h", "new w", "new h"]],
    [
      "questions and their ids",
      "id,a,b,c,d\nWho?,How?,Why?,When?,What?\n{id},{a},{b},{c},{d}\n",
      ["id", "a", "b", "c", "d"],
    ],
  ])("%s", async (_, top, names) => {
    const columns = await read(`${top}1,2,3,4,5\n6,7,8,9,1\n2,4,6,8,3\n`);
    expect(Object.keys(columns)).toEqual(names);
    expect(columns.id).toEqual([1, 6, 2]);
  });

  test("a first row with rare labels is data", async () => {
    const text = `a,b,y\nrare,odd,1\n${range(30)
      .map((i) => `p,q,${i}\n`)
      .join("")}`;
    expect((await readTable(text)).rows).toBe(31);
  });

  test("R's row names and escaped quotes, between commas", async () => {
    const text = '"x","g"\n"Mazda RX4",21,"say \\"hi\\""\n"Valiant",18,"b"\n';
    expect(await read(text)).toEqual({ "Unnamed: 0": ["Mazda RX4", "Valiant"], x: [21, 18], g: ['say "hi"', "b"] });
  });
});

describe("JSON", () => {
  test.each([
    ['{"7":{"x":1,"y":2},"3":{"x":3,"y":4}}', { x: [1, 3], y: [2, 4] }],
    ['{"b":{"x":1,"g":"u"},"a":{"x":3,"g":"v"}}', { x: [1, 3], g: ["u", "v"] }],
    ['{"x":{"b":1,"a":3},"g":{"b":"u","a":"v"}}', { x: [1, 3], g: ["u", "v"] }],
    ['[{"x":1,"g":",]",},\n]', { x: [1], g: [",]"] }],
    ['["x","y"]\n[1,2]\n[3,4]\n', { x: [1, 3], y: [2, 4] }],
    ['[{"id":1294030472427835001,"x":0.12345678901234566}]', { id: ["1294030472427835001"], x: [0.12345678901234566] }],
  ])("%s", async (text, columns) => {
    expect(await read(text)).toEqual(columns);
  });
});

test.each([
  ["% iris\n@RELATION iris\n@ATTRIBUTE x NUMERIC\n@DATA\n1\n", /is an ARFF file/],
  ["3 1:1\n1,4 1:0.5 3:2\n2,7 2:1\n", /is LIBSVM with several labels/],
])("the error for %j names its format", async (text, message) => {
  await expect(readTable(text)).rejects.toMatchObject({
    code: "unknown-format",
    message: expect.stringMatching(message),
  });
});

test("constants are columns like any other, where the file lacks them", async () => {
  const constants = [
    ["year", "2024"],
    ["x", "9"],
  ];
  const text = `x,y\n${range(30_000)
    .map((i) => `${i % 7},${i % 5}\n`)
    .join("")}`;
  const chunks = await collect(readChunks(text, { constants, chunkCells: 100 }));
  expect(chunks.length).toBeGreaterThan(1);
  for (const chunk of chunks) expect([...new Set(plain(chunk).year)]).toEqual([2024]);
  expect(plain(chunks[0]).x.slice(0, 2)).toEqual([0, 1]);
});

describe("typed files", () => {
  // pyarrow wrote them, the first two from one table.
  const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  test.each(["types.arrow", "types.parquet"])("%s keeps its units and its types", async (name) => {
    expect(await read(fixture(name))).toEqual({
      wait: [1.5, null],
      time: [34200, null],
      price: [-12.34, null],
      day: ["2024-01-31", null],
      when: ["2024-01-31T12:30:00.000Z", null],
      id: ["9007199254740993", "7"],
      code: ["NA", "1.10"],
      flag: ["true", "false"],
      half: [0.5, 2],
    });
  });

  test("Arrow's decimals may have any width", async () => {
    expect(Object.values(await read(fixture("decimals.arrow")))).toEqual(Array(4).fill([1.5, -2.5, null]));
  });

  test.each(["file", "stream"])("an Arrow %s may hold run ends", async (format) => {
    const types = { x: flechette.runEndEncoded(flechette.int32(), flechette.float64()) };
    const table = flechette.tableFromArrays({ x: [1, 1, 2] }, { types });
    expect(await read(flechette.tableToIPC(table, { format }))).toEqual({ x: [1, 1, 2] });
  });

  test("a struct is no label", async () => {
    expect((await toTable(arrow.tableFromArrays({ x: [{ a: 1 }] }))).columns[0].type).toBe("unreadable");
  });

  test("LZ4 blocks may refer to those before, and a buffer of the wrong length is an error", async () => {
    const bytes = fixture("linked-lz4.arrow");
    expect((await read(bytes)).x).toEqual(range(20_000).map((i) => i % 10));
    bytes[bytes.indexOf(Buffer.from("04224d18", "hex")) - 8] += 8;
    await expect(readTable(bytes)).rejects.toThrow(/unpacks to 160000 bytes, and not to 160008/);
  });

  test.each([
    ["Apache Arrow", arrow],
    ["Flechette", flechette],
  ])("a table or a vector of %s is read as the file is", async (_, library) => {
    const table = library.tableFromIPC(fixture("types.arrow"), { useBigInt: true });
    const expected = await read(fixture("types.arrow"));
    expect(plain(await toTable(table))).toEqual(expected);
    expect(plain(tableFromColumns({ wait: table.getChild("wait") }))).toEqual({ wait: expected.wait });
  });
});

describe("rows in memory", () => {
  test("a column that is no array is an error", () => {
    expect(() => tableFromColumns({ x: { length: 3 } })).toThrow(/column "x" must be an array/);
  });

  test("keys may come in any order, in any batch", () => {
    const rows = range(100).map((i) => (i % 3 ? { a: i, b: -i } : { b: -i, a: i }));
    expect(plain(tableFromRecords(rows))).toEqual({ a: range(100), b: range(100).map((i) => -i) });
  });

  test("an abort is honoured", async () => {
    await expect(toTable([{ a: 1 }], { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
  });
});
