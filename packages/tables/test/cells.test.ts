import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asText, getColumn, readTable, tableFromColumns, tableFromRecords } from "../src/index.js";
import { cells, columnText, plain, read, readCells } from "./helpers.js";

const digits = (count) => Array.from({ length: count }, (_, i) => String(i + 1));

describe("numbers", () => {
  test.each([
    [
      ["1,5", "-2,25", "3"],
      [1.5, -2.25, 3],
    ],
    [
      ["1,234.5", "2,000", "12"],
      [1234.5, 2000, 12],
    ],
    [
      ["1.234,5", "2.000", "1.234.567"],
      [1234.5, 2000, 1234567],
    ],
    [
      ["1\u00a0234,5", "2 000", "3'000"],
      [1234.5, 2000, 3000],
    ],
    [
      ["12,34,567", "1,000"],
      [1234567, 1000],
    ],
    [
      ["$1,200.50", "-$3", "($30)", "$ 4"],
      [1200.5, -3, -30, 4],
    ],
    [
      ["12,5 €", "3 €"],
      [12.5, 3],
    ],
    [
      ["12%", "0.7 %", "-3%"],
      [0.12, 0.007, -0.03],
    ],
    [
      ["(30)", "30-", "−30", "+30", "３０"],
      [-30, -30, -30, 30, 30],
    ],
    [
      ["1e3", "1.5E-3", "-2e+2", ".5", "5."],
      [1000, 0.0015, -200, 0.5, 5],
    ],
    [
      ["1,5E-3", "0,123"],
      [0.0015, 0.123],
    ],
    [
      [" 1.5 ", "12345678901234567"],
      [1.5, 12345678901234568],
    ],
  ])("%j are %j", async (written, values) => {
    expect(await readCells(written)).toEqual(values);
  });

  test("every double survives, in every notation", async () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
    const fixed = fc.tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12));
    const written = fc.oneof(
      finite.map(String),
      finite.map((v) => v.toExponential()),
      fixed.map(([v, n]) => v.toFixed(n)),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(written, { minLength: 1, maxLength: 30 }), async (list) => {
        expect(await readCells(list, { decimal: "." })).toEqual(list.map(Number));
        expect(
          await readCells(
            list.map((cell) => cell.replace(".", ",")),
            { decimal: "," },
          ),
        ).toEqual(list.map(Number));
      }),
      { seed: 1 },
    );
  });

  test("cells that fit two readings name both, and the option", async () => {
    await expect(readCells(["1,234", "5"])).rejects.toThrow(
      /row 2, column "x": "1,234".*1234 .*`decimal: \.`.*1\.234 .*`decimal: ,`/,
    );
    await expect(readCells(["1.234", "5"])).rejects.toThrow(/decimal/);
    expect(await readCells(["1,234", "5"], { decimal: "." })).toEqual([1234, 5]);
    expect(await readCells(["1,234", "5"], { decimal: "," })).toEqual([1.234, 5]);
  });

  test("three decimals in a file without semicolons are decimals", async () => {
    expect(await read("x,y\n1.234,1\n2.500,2\n")).toEqual({ x: [1.234, 2.5], y: [1, 2] });
  });

  test("the file's other columns settle a column, with a note", async () => {
    const table = await readTable("x;y\n3.449;91,5\n293;2\n");
    expect(plain(table).x).toEqual([3449, 293]);
    expect(table.notes.join()).toMatch(/"x".*decimal comma/);
  });

  test.each([
    [["1,5", "2.5"], {}, /"1,5" has a decimal comma, but "2.5" \(row 3\) has a decimal point/],
    [["2.5"], { decimal: "," }, /has a decimal point, but `decimal: ,`/],
    [["$1", "€2"], {}, /another currency/],
    [["1", "Inf"], {}, /"Inf" is not a finite number/],
    [["1", "1e999"], {}, /not a finite number/],
    [[...digits(9), "abc"], {}, /row 11, column "x": "abc" is not a number/],
  ])("%j is refused", async (written, options, message) => {
    await expect(readCells(written, options)).rejects.toThrow(message);
  });

  test("an unreadable column fails only those who use it", async () => {
    const table = await readTable(columnText([...digits(9), "abc"]));
    expect(table.columns.map(({ type }) => type)).toEqual(["text", "unreadable"]);
  });
});

describe("missing cells", () => {
  const words = ["", "NA", "n/a", "NaN", "null", "None", "?", "-", ".", "#N/A", "#DIV/0!"];
  test("among numbers are never 0", async () => {
    expect(await readCells(["1", ...words])).toEqual([1, ...words.map(() => null)]);
  });
  test("among text are only empty or NA", async () => {
    expect(await readCells(["Brick", "None", "NA", ""])).toEqual(["Brick", "None", null, null]);
  });
  test("`na` replaces the list, and may hold numbers", async () => {
    expect(await readCells(["1.5", "-999", "-999.0", "gone"], { na: ["-999", "gone"] })).toEqual([
      1.5,
      null,
      null,
      null,
    ]);
    expect(await readCells(["EU", "NA"], { na: [] })).toEqual(["EU", "NA"]);
  });
});

describe("dates", () => {
  test.each([
    [
      ["2024-01-31", "2024/02/01", "2024-03"],
      ["2024-01-31", "2024-02-01", "2024-03-01"],
    ],
    [
      ["31/01/2024", "01/02/2024"],
      ["2024-01-31", "2024-02-01"],
    ],
    [
      ["1/31/24", "1/2/99"],
      ["2024-01-31", "1999-01-02"],
    ],
    [["31.01.2024", "31-Jan-24", "Jan 31, 2024", "31 January 2024"], Array(4).fill("2024-01-31")],
    [
      ["2024-01-31T12:30:00Z", "2024-01-31 14:30+02:00", "1/31/2024 12:30 PM"],
      Array(3).fill("2024-01-31T12:30:00.000Z"),
    ],
  ])("%j are %j", async (written, dates) => {
    expect(await readCells(written)).toEqual(dates);
  });

  test("day and month that fit both orders need the option", async () => {
    await expect(readCells(["01/02/2024"])).rejects.toThrow(/dateOrder: dmy.*dateOrder: mdy/);
    expect(await readCells(["01/02/2024"], { dateOrder: "mdy" })).toEqual(["2024-01-02"]);
  });

  test("a day that does not exist is an error, not the next month", async () => {
    await expect(readCells([...digits(9).map((day) => `2024-02-0${day}`), "2024-02-30"])).rejects.toThrow(/not a date/);
  });
});

describe("labels", () => {
  test("case and outer spaces make no new level; short codes keep their case", async () => {
    expect(await readCells(["Male", " male ", "Male", "MALE"])).toEqual(Array(4).fill("Male"));
    expect(await readCells(["Aa", "aa", "No", "no", "No"])).toEqual(["Aa", "aa", "No", "No", "No"]);
    expect(await readCells(["Café", "Cafe\u0301"])).toEqual(["Café", "Café"]);
  });
  test("codes keep their spelling", async () => {
    expect(await readCells(["007", "12"])).toEqual(["007", "12"]);
    const codes = ["1.10", "1.1", "2E3", "12345678901234567891", "a"];
    expect(await readCells(codes)).toEqual(codes);
    expect(await readCells([...digits(9), "abc"], { categorical: ["X"] })).toEqual([...digits(9), "abc"]);
  });
  test("a number column can be viewed as a category", () => {
    const [column] = tableFromColumns({ x: [2, 10, null, 2] }).columns;
    expect(cells(asText(column, 4))).toEqual(["2", "10", null, "2"]);
  });
});

describe("known readings", () => {
  const readings = (reading) => ({ readings: new Map([["x", reading]]) });
  test("read one row as the training file was read", async () => {
    expect(await readCells(["1,234"], readings({ type: "number", decimal: "," }))).toEqual([1.234]);
    expect(await readCells(["01/02/2024"], readings({ type: "date", order: "dmy" }))).toEqual(["2024-02-01"]);
    expect(await readCells(["12"], readings({ type: "text" }))).toEqual(["12"]);
    expect(await readCells(["007"], readings({ type: "number" }))).toEqual([7]);
    await expect(readCells(["abc"], readings({ type: "number" }))).rejects.toThrow(/"abc" is not a number/);
  });
  test("yield to a file that is plainly written the other way", async () => {
    const point = { type: "number", decimal: "." };
    const options = {
      readings: new Map([
        ["x", point],
        ["y", point],
      ]),
    };
    expect(await read("x;y\n1,234;2,5\n", options)).toEqual({ x: [1.234], y: [2.5] });
  });
});

describe("tables from memory", () => {
  test("records and columns agree", () => {
    const expected = { a: [1, null], "b.c": ["x", null], d: [null, "2024-01-31"] };
    expect(plain(tableFromRecords([{ a: 1, b: { c: "x" } }, { d: new Date("2024-01-31") }]))).toEqual(expected);
    expect(plain(tableFromColumns(expected))).toEqual(expected);
  });
  test("columns of different lengths are refused", () => {
    expect(() => tableFromColumns({ a: [1, 2], b: [1] })).toThrow(/"b" has 1 rows, but column "a" has 2/);
  });
  test("a name matches apart from case and spaces, or the nearest is suggested", () => {
    const table = tableFromColumns({ Salary: [1], Hits: [2] });
    expect(getColumn(table, " salary ").name).toBe("Salary");
    expect(() => getColumn(table, "Salery")).toThrow(/no column "Salery".*are "Salary"/);
  });
});
