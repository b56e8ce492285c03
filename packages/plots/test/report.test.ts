import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { renderReport } from "../src/report/index.js";
import { classes, fitRows, linear } from "./fits.js";

function open(result, options) {
  const html = renderReport(result, options);
  const { document } = parseHTML(html);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  const rows = (title) =>
    [...document.querySelectorAll(`[aria-label="${title}"] tbody tr`)].map((row) =>
      [...row.children].map((cell) => cell.textContent),
    );
  expect(html).not.toMatch(/NaN|undefined|Infinity|\[object/);
  return { html, document, texts, rows, figures: texts("figcaption b") };
}

const COMMON = ["Coefficient paths", "Cross-validation curve", "Importance"];

test("a regression has its paths, both λ, residuals, diagnostics and every choice", async () => {
  const result = await fitRows(80, linear);
  const { figures, texts, rows } = open(result);
  expect(figures).toEqual(expect.arrayContaining([...COMMON, "Out-of-fold residuals"]));
  const { grid, indexMin, index1se } = result.validation;
  const marked = (name) =>
    Number(
      texts(".legend li")
        .find((text) => text.startsWith(name))
        .split(" ")
        .at(-1),
    );
  expect(marked("best λ") / grid[indexMin]).toBeCloseTo(1, 2);
  expect(marked("1-SE λ") / grid[index1se]).toBeCloseTo(1, 2);
  expect(
    rows("Coefficients")
      .map(([name]) => name)
      .slice(0, 3),
  ).toEqual(["(intercept)", "a", "b"]);
  expect(Number(rows("Coefficients")[1][1])).toBeCloseTo(result.equations[0].coefficients[0][1], 2);
  expect(rows("Conditioning")[0]).toEqual(["Rank", "3 of 3"]);
  expect(rows("Choices")).toEqual(result.choices);
  expect(rows("How each column was read").map(([name]) => name)).toEqual(["a", "b", "c", "y"]);
});

test.for([[["no", "yes"]], [["p", "q", "r"]]])("the classes %j get ROC and calibration", async ([labels]) => {
  const { figures, texts } = open(await fitRows(90, classes(labels)));
  expect(figures).toEqual(expect.arrayContaining([...COMMON, "Out-of-fold ROC", "Out-of-fold calibration"]));
  const curves = texts(".legend li").filter((text) => text.includes("AUC"));
  expect(curves.map((text) => text.split(":")[0])).toEqual(labels.length === 2 ? ["yes"] : labels);
});

test("one feature gets its fitted curve", async () => {
  const result = await fitRows(40, (normal, x) => ({ x: x / 4, y: Math.sin(x / 8) + 0.1 * normal() }), { degree: 4 });
  expect(open(result).figures).toContain("Fitted curve");
});

test.for([
  { lambda: 0 },
  { lambda: 1000 },
  { lambdas: [1, 0.1, 0] },
  { details: false },
  { penalty: "ridge", criterion: "gcv" },
  { penalty: "best-subset" },
  { penalty: ["lasso", "mcp"], degree: [1, 2], nested: 2 },
  { lambda: 0.1, method: "fista" },
  { split: "hold-out", measure: "r2" },
])("a fit with %j has a report without holes", async (options) => {
  expect(open(await fitRows(50, linear, options)).figures).toContain("Importance");
});

describe("the file stays small", () => {
  const MOST_BYTES = 400_000;
  test("with 7,000 features", async () => {
    const wide = (normal) => {
      const x = Array.from({ length: 7000 }, normal);
      return { ...Object.fromEntries(x.map((value, j) => [`gene${j}`, value])), y: 3 * x[0] + normal() };
    };
    const { html, rows } = open(await fitRows(24, wide, { penalty: "elastic-net", folds: 3 }));
    expect(html.length).toBeLessThan(MOST_BYTES);
    expect(rows("How each column was read")[0][0]).toMatch(/^gene0, .* and 6,996 more$/);
  });

  test("with 30,000 rows", async () => {
    expect(open(await fitRows(30_000, linear)).html.length).toBeLessThan(MOST_BYTES);
  });
});

test.for([
  "<script>x()</script>",
  "</title><u>",
  "</svg></style><u>",
  '" onload="x()',
  "' onload='x()",
  "a &amp; b <!--",
  ' d="1.23456"',
  "__proto__",
])("%s stays text, as a column, a level, a class, the target and the title", async (name) => {
  const row = (normal, i) => ({
    [name]: (i % 3) + 0.5 * normal(),
    kind: i % 3 === 0 && i % 5 > 0 ? `${name}.` : "plain",
    [`${name}?`]: [`${name}!`, "second", "third"][i % 3],
  });
  const result = await fitRows(60, row, { target: `${name}?` });
  const { document, texts } = open(result, { title: name });
  const elements = [...document.querySelectorAll("*")];
  expect(elements.filter(({ localName }) => localName === "script" || localName === "u")).toEqual([]);
  expect(
    elements.flatMap((element) => element.getAttributeNames()).filter((key) => /^(on|src|href)/.test(key)),
  ).toEqual([]);
  expect(texts("h1")).toEqual([`Predicting ${result.target}`]);
  expect(texts("svg title")).toContain(name);
  expect(texts("svg text")).toContain(name);
  expect(texts("tbody th")).toContain(name);
  expect(texts(".legend li")).toContain(`${name.trim()}!`);
});

test.for([
  [{ family: "cox", event: "ended", confidence: 0.9 }, ["Hazard ratios", "Out-of-fold survival, by risk"]],
  [{ family: "tweedie" }, ["Actual against expected"]],
  [{ family: "quantile", tau: 0.8 }, ["Out-of-fold residuals"]],
  [{ target: ["y", "b"] }, ["Out-of-fold residuals of y", "Out-of-fold residuals of b"]],
  [{ curves: ["a"], pairs: [["a", "kind"]] }, ["a", "kind", "a × kind"]],
  [{ target: "kind", auto: true }, ["a", "Out-of-fold lift"]],
])("a fit with %j has its own figures", async ([options, titles]) => {
  const row = (normal, i) => {
    const a = normal() + (i % 3);
    const y = Math.exp(0.3 * a * (i % 3) + 0.3 * normal());
    return { a, b: normal() + a, kind: "pqr"[i % 3], ended: Number(i % 4 > 0), y };
  };
  expect(open(await fitRows(150, row, { folds: 3, ...options })).figures).toEqual(expect.arrayContaining(titles));
});
