import fc from "fast-check";
import { expect, test } from "vitest";
import { readTable } from "../src/index.js";
import { writeCsv } from "../src/write.js";
import { inPieces, plain, read } from "./helpers.js";

const clean = "town,x,price\nKöln,1.5,10\nOslo,2,25\nKöln,-3,31\nRome,4,47\n";
const expected = { town: ["Köln", "Oslo", "Köln", "Rome"], x: [1.5, 2, -3, 4], price: [10, 25, 31, 47] };
const german = clean.replaceAll(",", ";").replaceAll(".", ",");

test.each([
  ["semicolons and decimal commas", german],
  ["tabs", clean.replaceAll(",", "\t")],
  ["bars", clean.replaceAll(",", "|")],
  ["runs of spaces", clean.replaceAll(",", "   ")],
  ["spaces after separators", clean.replaceAll(",", ", ")],
  ["quotes after spaces", clean.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", ")],
  ["a byte-order mark", `\ufeff${clean}`],
  ["CRLF", clean.replaceAll("\n", "\r\n")],
  ["CR", clean.replaceAll("\n", "\r")],
  ["no last line end", clean.trim()],
  ["blank rows", `\n${clean.replace("\nOslo", "\n \n,,\nOslo")}\n,,\n`],
  ["a separator after each row", clean.replaceAll("\n", ",\n")],
  ["a title", `Sales in 2024, by town\n\n${clean}`],
  ["a padded title", `Sales;;\n;;\n${german}`],
  ["export details", `Exported:,2024-01-01\nRows:,4\n\n${clean}`],
  ["group names", `place,measures,\n${clean}`],
  ["a sep line", `sep=;\n${german}`],
  ["comments", `# made by a script\n${clean}# end\n`],
  ["units", clean.replace("\n", "\n,cm,EUR\n")],
  ["labelled totals", `${clean}Total,4.5,113\n`],
  ["bare totals", `${clean},4.5,113\n`],
  ["one total", `${clean},,113\n`],
  ["a footnote", `${clean}\nFrom the survey of 2024\nAll prices in euros\n`],
  ["a marked footnote", `${clean}Source: survey,,\n`],
  ["totals above a footnote", `${clean}Total,4.5,113\nPrices in euros,,\n`],
  ["bare totals above a footnote", `${clean},4.5,113\n,,\nPrices in euros,,\n`],
  ["a Russian label on one total", `${clean}Итого,,113\n`],
  ["a NUL after a name", clean.replace("price", "price\0")],
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["UTF-16 big-endian", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
  ["UTF-16 without a mark", Buffer.from(clean, "utf16le")],
  ["Windows-1252", Buffer.from(clean, "latin1")],
])("a file with %s reads as the clean one, in pieces of any size", async (_, content) => {
  expect(await read(content)).toEqual(expected);
  expect(await read(inPieces(Buffer.from(content), 1))).toEqual(expected);
});

test("Windows-1252 has the euro sign", async () => {
  expect(await read(Buffer.from("x,y\n\x8012,1\n", "latin1"))).toEqual({ x: [12], y: [1] });
});

test("a first row of data gives numbered columns", async () => {
  expect(await read(" 1.5  2\n 3  NA\n")).toEqual({ 1: [1.5, 3], 2: [2, null] });
  expect(await read("1,5;2,5\n3,5;4\n")).toEqual({ 1: [1.5, 3.5], 2: [2.5, 4] });
  expect(await read("1,cat\n2,cat\n")).toEqual({ 1: [1, 2], 2: ["cat", "cat"] });
  expect(await read("2019,2020\n1,2\n", { header: true })).toEqual({ 2019: [1], 2020: [2] });
  expect(await read("town,2019\nOslo,2\n")).toEqual({ town: ["Oslo"], 2019: [2] });
});

test("headers as programs write them", async () => {
  expect(await read('"x" "y"\n"a b" 1 2\n"c" 3 4\n')).toEqual({ "Unnamed: 0": ["a b", "c"], x: [1, 3], y: [2, 4] });
  expect(await read('"x"," y"\n"1",5,6\n"2",7,8\n"3",9,4\n')).toMatchObject({ x: [5, 7, 9], y: [6, 8, 4] });
  expect(await read("# x y\n1 2\n3 4\n")).toEqual({ x: [1, 3], y: [2, 4] });
  expect(await read(",0,1\n0,5,6\n")).toEqual({ "Unnamed: 0": [0], 0: [5], 1: [6] });
  expect(await read("living area\n12,5\n13\n")).toEqual({ "living area": [12.5, 13] });
  expect(Object.keys(await read("a,a,a.2,__proto__\n1,2,3,4\n"))).toEqual(["a", "a.3", "a.2", "__proto__"]);
});

test("`skip` passes over a preamble, and rows keep their numbers", async () => {
  const table = await readTable('Notes, with a " mark\n1 2 3\n\n4 5\n6 7\n', { skip: 2 });
  expect(plain(table)).toEqual({ 1: [4, 6], 2: [5, 7] });
  expect([...table.rowNumbers]).toEqual([4, 5]);
});

test("a last row that equals the sums by chance, or is asked for, stays", async () => {
  expect((await readTable("x,y\n1,2\n2,4\n3,6\n")).rows).toBe(3);
  expect((await readTable("x,y\n0,1\n1,0\n0,0\n0,0\n1,1\n")).rows).toBe(5);
  expect((await readTable(`${clean}Total,4.5,113\n`, { keepTotals: true })).rows).toBe(5);
});

test.each([
  ["", /f\.csv is empty/],
  ["\n\n", /f\.csv is empty/],
  ["a,b\n", /f\.csv has no rows/],
  ["a,b,c\n1,2,3\n4,5\n6,7,8\n", /f\.csv, row 3 has 2 cells, but the header \(row 1\) has 3/],
  ["a,b\n1,5,2\n2,5,3\n", /row 2 has 3 cells/],
  ['a,b\n1,2\n"3,4\n5,6\n', /row 3 opens a quote/],
  ['a,b\n1,2\n"3"x,4\n5,6\n', /row 3 has a stray quote/],
  ["<!DOCTYPE html><p>Not found", /HTML/],
])("%j is refused with its cause", async (text, message) => {
  await expect(readTable(text, { name: "f.csv" })).rejects.toThrow(message);
});

test("an unknown option and a table past the limit are refused", async () => {
  await expect(readTable(clean, { seperator: ";" })).rejects.toThrow(/unknown option "seperator"/);
  await expect(readTable(clean, { decimal: ";" })).rejects.toThrow(/`decimal` must be one of/);
  await expect(readTable(clean, { maxCells: 10 })).rejects.toMatchObject({ name: "TableTooLargeError" });
});

test("any text that is written comes back verbatim", async () => {
  const label = fc.string({ unit: fc.constantFrom(...'ab ,;"\né😀') });
  await fc.assert(
    fc.asyncProperty(
      fc.array(label, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 1, max: 9 }),
      async (labels, size) => {
        const bytes = Buffer.from(writeCsv([["n", "label"], ...labels.map((text, i) => [i, text])]));
        const table = await readTable(inPieces(bytes, size), { verbatim: ["label"] });
        expect(table.verbatim).toEqual([labels]);
      },
    ),
    { seed: 2, numRuns: 300 },
  );
});

test("written CSV holds no formula, and numbers stay numbers", () => {
  expect(writeCsv([["=1+1", "@x", "-a", "+1+1", "a;=b", "-1", -0.1 - 0.2, Number.NaN]])).toBe(
    `"'=1+1","'@x","'-a","'+1+1","a;=b",-1,-0.30000000000000004,\n`,
  );
});

test("a row of units may have dashes for columns without one", async () => {
  expect(await read("a,b,c\n-,-,$\n1,2,3\n4,5,7\n")).toEqual({ a: [1, 4], b: [2, 5], c: [3, 7] });
});

test("a last row with only its label is data, and one that is cut short is an error", async () => {
  expect((await read(`${clean}Bern,,\n`)).town).toEqual([...expected.town, "Bern"]);
  expect((await read(`${clean}\nBern,,\nOslo,1,2\n`)).town).toEqual([...expected.town, "Bern", "Oslo"]);
  await expect(readTable(`${clean}Bern`)).rejects.toThrow(/row 6 has 1 cell/);
});
