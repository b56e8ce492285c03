import { denseMatrix, toRows } from "@shrinkfit/linalg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { legendre, polynomial, toPowers } from "../src/index.js";
import { countTerms, listTerms } from "../src/polynomial/terms.js";
import { expectClose, grids, toSparse } from "./helpers.js";

describe("polynomial", () => {
  test("gives each column's powers, then the products", () => {
    const fitted = polynomial({ degree: 3, interactions: true }).fit([[2, 3]]);
    expect(fitted.names(["a", "b"])).toEqual(["a", "a^2", "a^3", "b", "b^2", "b^3", "a*b", "a^2*b", "a*b^2"]);
    expect(toRows(fitted.apply([[2, 3]]))).toEqual([[2, 4, 8, 3, 9, 27, 6, 12, 18]]);
  });

  test("takes a degree per column, and multiplies pairs at degree 1", () => {
    const x = [[2, 3]];
    expect(
      polynomial({ degree: [2, 1] })
        .fit(x)
        .names(),
    ).toEqual(["x0", "x0^2", "x1"]);
    expect(polynomial({ degree: 1, interactions: true }).fit(x).names()).toEqual(["x0", "x1", "x0*x1"]);
  });

  test("keeps a sparse matrix sparse, with the same values", () => {
    fc.assert(
      fc.property(grids, fc.boolean(), (x, extrapolate) => {
        const transform = polynomial({ degree: 3, interactions: true, extrapolate, range: [-1, 2] });
        const sparse = transform.fit(toSparse(x)).apply(toSparse(x));
        expect(sparse.kind).toBe("sparse");
        expectClose(toRows(sparse), toRows(transform.fit(x).apply(x)));
      }),
      { seed: 1 },
    );
  });

  test("holds only terms of degree 2 and up at the edge of the range", () => {
    const fitted = polynomial({ degree: 2, interactions: true, extrapolate: false }).fit([
      [0, 1],
      [2, 3],
    ]);
    expect(toRows(fitted.apply([[5, 0]]))).toEqual([[5, 4, 0, 1, 2]]);
  });

  test("refuses too many columns at once, with the count", () => {
    const x = denseMatrix({ rows: 1, columns: 200, values: new Float64Array(200) });
    // C(205, 5) − 1
    expect(() => polynomial({ degree: 5, interactions: true }).fit(x)).toThrow("2,872,408,790 columns");
  });

  test("counts the terms that it would list", () => {
    const columns = fc.array(fc.tuple(fc.nat(4), fc.nat(2)), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(columns, fc.nat(5), (pairs, productDegree) => {
        const request = { degrees: pairs.map(([d]) => d), exclusive: pairs.map(([, g]) => g).sort(), productDegree };
        const terms = listTerms(request);
        expect(new Set(terms.map(String)).size).toBe(countTerms(request));
        for (const term of terms) expect(new Set(term.map(([j]) => request.exclusive[j])).size).toBe(term.length);
      }),
      { seed: 2 },
    );
  });

  test("names the cause of bad input", () => {
    expect(() => polynomial({ degree: 1.5 }).fit([[1]])).toThrow("whole number");
    expect(() => polynomial({ degree: 2 }).fit([[1], [Number.NaN]])).toThrow("row 1");
    expect(() => polynomial({ degree: 2, interaction: true })).toThrow('"interaction"');
    expect(() =>
      polynomial({ degree: 2 })
        .fit([[1]])
        .apply([[1, 2]]),
    ).toThrow("fitted on 1 columns");
  });
});

describe("legendre", () => {
  test("matches the closed forms on the training range", () => {
    const fitted = legendre({ degree: 4 }).fit([[10], [30]]);
    const t = 0.3;
    const expected = [t, (3 * t ** 2 - 1) / 2, (5 * t ** 3 - 3 * t) / 2, (35 * t ** 4 - 30 * t ** 2 + 3) / 8];
    expectClose(toRows(fitted.apply([[23], [30]])), [expected, [1, 1, 1, 1]]);
    expect(fitted.names(["age"])[1]).toBe("P2(age)");
  });

  test("is orthonormal over a given range", () => {
    const x = Array.from({ length: 20_000 }, (_, i) => [2 + (3 * (i + 0.5)) / 20_000]);
    const z = toRows(
      legendre({ degree: 6, orthonormal: true, range: [2, 5] })
        .fit(x)
        .apply(x),
    );
    for (let a = 0; a < 6; a++) {
      for (let b = 0; b < 6; b++) {
        expect(z.reduce((sum, row) => sum + row[a] * row[b], 0) / z.length).toBeCloseTo(Number(a === b), 5);
      }
    }
  });

  test("converts a fit to ordinary powers that predict the same", () => {
    fc.assert(
      fc.property(grids, fc.boolean(), (x, orthonormal) => {
        const options = { degree: 3, interactions: true };
        const fitted = legendre({ ...options, orthonormal }).fit(x);
        const coefficients = fitted.names().map((_, k) => Math.sin(k + 1));
        const powers = toPowers({ intercept: 2, coefficients }, fitted.toJSON());
        const evaluate = (z, fit) =>
          toRows(z).map((row) => row.reduce((sum, value, k) => sum + value * fit.coefficients[k], fit.intercept));
        const expected = evaluate(fitted.apply(x), { intercept: 2, coefficients });
        expectClose([evaluate(polynomial(options).fit(x).apply(x), powers)], [expected], 7);
      }),
      { seed: 3 },
    );
  });
});
