import { expect, test } from "vitest";
import { choose } from "../src/workbench/settings/choices.js";
import { cast, keepColumns, retarget } from "../src/workbench/settings/roles.js";

test("a role brings the plainest family that has it, and lapses with that family", () => {
  const insured = cast({ target: "y" }, "years", "exposure");
  expect(insured).toEqual({ target: "y", family: "poisson", exposure: "years" });
  expect(choose(insured, { family: "tweedie" })).toHaveProperty("exposure", "years");
  expect(choose(insured, { family: "gaussian" })).toEqual({ target: "y", family: "gaussian" });
});

test("a column has one role, and a role for one column passes to the last that is given it", () => {
  expect(cast({ drop: ["a", "b"], weights: "w" }, "a", "weights")).toEqual({ drop: ["b"], weights: "a" });
  expect(cast({ target: "y" }, "z", "target")).toEqual({ target: ["y", "z"] });
  expect(cast({ target: "y" }, "y", "numeric")).toEqual({ target: "y", numeric: ["y"] });
  expect(cast({ target: ["y", "z"] }, "z")).toEqual({ target: "y" });
});

test("what is said of a column lapses with it", () => {
  const choices = {
    target: "y",
    drop: ["a"],
    weights: "a",
    pairs: [
      ["a", "b"],
      ["b", "c"],
    ],
    degree: 2,
  };
  expect(keepColumns(choices, (column) => column !== "a")).toEqual({ target: "y", pairs: [["b", "c"]], degree: 2 });
});

test("a new target drops what suited the last one, and its own role", () => {
  const choices = { target: "y", positive: "bad", family: "binomial", drop: ["z"], penalty: "ridge" };
  expect(retarget(choices, "z")).toEqual({ target: "z", penalty: "ridge" });
});
