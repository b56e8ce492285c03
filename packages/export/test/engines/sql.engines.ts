// Needs sqlite3, duckdb and psql on the PATH, and a PostgreSQL server named by PGHOST, PGPORT and PGUSER.
import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { exportModel } from "../../src/index.js";
import { expectedColumns, expectSame, largeCase, randomCase } from "../support.js";

const quoted = (mark) => (text) => mark + text.replaceAll(mark, mark + mark) + mark;
const [name, string] = [quoted('"'), quoted("'")];
const TABLE = 'my "rows"; --';

const ENGINES = {
  sqlite: { command: ["sqlite3", "-bail", "-json"], date: "text", asJson: (query) => query },
  duckdb: { command: ["duckdb", "-bail", "-json"], date: "timestamp", asJson: (query) => query },
  postgres: {
    command: ["psql", "-qXAt", "-v", "ON_ERROR_STOP=1"],
    date: "timestamptz",
    asJson: (query) => `SET jit = off; SET timezone = 'Asia/Tokyo'; SELECT json_agg(q) FROM (${query}) AS q`,
  },
};

function literal(cell) {
  if (cell instanceof Date) return string(cell.toISOString());
  return typeof cell === "string" ? string(cell) : String(cell);
}

/** Runs a model's query on some rows. `typeOf` gives each column's type in the table. */
function run(dialect, { model, rows }, typeOf) {
  const { command, asJson } = ENGINES[dialect];
  const keys = Object.keys(rows[0]);
  const input = [
    `CREATE TEMP TABLE ${name(TABLE)} (id integer, ${keys.map((key) => `${name(key)} ${typeOf(key)}`)})`,
    `INSERT INTO ${name(TABLE)} VALUES ${rows.map((row, id) => `(${id}, ${keys.map((key) => literal(row[key]))})`)}`,
    asJson(exportModel(model, { to: "sql", dialect, table: TABLE, id: ["id"] }).text),
  ];
  const output = execFileSync(command[0], command.slice(1), {
    input: `${input.join(";\n")};`,
    encoding: "utf8",
    timeout: 100_000,
  });
  return JSON.parse(output).sort((a, b) => a.id - b.id);
}

function check(dialect, given, dateType = ENGINES[dialect].date, numberType = "double precision") {
  const readings = new Map(given.model.readings);
  const found = run(dialect, given, (key) => ({ date: dateType, text: "text" })[readings.get(key)?.type] ?? numberType);
  expectedColumns(given.model, given.rows).forEach((expected, row) => {
    const { id, ...cells } = found[row];
    if (expected) expect(Object.keys(cells)).toEqual(expected.map(([key]) => key));
    for (const [key, value] of expected ?? Object.keys(cells).map((key) => [key, null])) expectSame(cells[key], value);
  });
}

describe.each(Object.keys(ENGINES))("%s", (dialect) => {
  test.each([...Array(40).keys()])("predicts as random model %i does", (seed) => check(dialect, randomCase(seed)));

  test("reads numbers and dates that are stored as text", () =>
    check(dialect, randomCase(0, { terms: 40 }), "text", "text"));

  test("runs a model of 5,000 terms", () => {
    const { model, rows } = largeCase();
    // A row of 1,500 doubles is more than a page of PostgreSQL holds.
    const rounded = (cell) => (typeof cell === "number" ? Math.round(4 * cell) : cell);
    const small = rows.map((row) => Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, rounded(cell)])));
    check(dialect, { model, rows: small }, "text", "smallint");
  });
});

test("SQLite gives NULL for text that is no number, and takes an empty cell as missing", () => {
  const { model, rows } = randomCase(0, { terms: 40 });
  const [{ name: column }] = model.columns;
  const cells = ["twelve", "", null].map((cell) => ({ ...rows[0], [column]: cell }));
  const [text, empty, missing] = run("sqlite", { model, rows: cells }, () => "text").map(
    ({ prediction }) => prediction,
  );
  expect([text, empty]).toEqual([null, missing]);
  expect(missing).toBeTypeOf("number");
});

test.each(["postgres", "duckdb"])("%s stops at a date whose order it would have to guess", (dialect) => {
  const { model, rows } = randomCase(0, { terms: 40 });
  const cells = [{ ...rows[0], [model.columns[2].name]: "01/02/2024" }];
  expect(() => run(dialect, { model, rows: cells }, () => "text")).toThrow(/01\/02\/2024/);
});
