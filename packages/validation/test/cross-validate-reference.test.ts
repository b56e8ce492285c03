import { penaltyFromSpec } from "@shrinkfit/regularizers";
import { describe, expect, test } from "vitest";
import reference from "../../solvers/test/fixtures/cases.json" with { type: "json" };
import { expectClose, STORAGES } from "../../solvers/test/support/matrices.js";
import { crossValidate } from "../src/index.js";

describe.each(STORAGES)("on $name storage", ({ store }) => {
  test.each(reference.cases.filter((entry) => entry.call === "crossValidate"))(
    "$name equals $source",
    async ({ data, y, options, expected }) => {
      const { x, [y]: target } = reference.data[data];
      const result = await crossValidate(store(x), target, {
        ...options,
        penalty: penaltyFromSpec(options.penalty),
        tolerance: 1e-14,
      });
      expect(result.converged).toBe(true);
      for (const name of ["mean", "standardError", "lambdaMin", "lambda1se"])
        expectClose(result[name], expected[name], 1e-5);
    },
  );
});
