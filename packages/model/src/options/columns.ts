import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";

const { column, columns, oneOf, wholeFrom } = accepts;

export const COLUMN_OPTIONS: ModelOptionGroup = {
  title: "Columns",
  typeName: "FeatureOptions",
  options: {
    target: {
      label: "Target",
      help: "The column to predict, or several that hold numbers.",
      accepts: accepts.either(column, accepts.listOf(column, "a list of them", 1)),
      required: true,
    },
    drop: { label: "Leave out", help: "Columns to leave out.", accepts: columns },
    keep: { label: "Always use", help: "Columns to use although they look like ids or free text.", accepts: columns },
    categorical: { label: "Use as a category", help: "Columns of numbers that are codes.", accepts: columns },
    numeric: {
      label: "Use as a number",
      help: "Columns to read as numbers, whatever they hold. A cell that is no number counts as missing.",
      accepts: columns,
    },
    weights: { label: "Weight", help: "The column with each row's weight.", accepts: column },
    offset: {
      label: "Offset",
      help: "A column that is added to the linear predictor, with coefficient 1.",
      accepts: column,
    },
    missing: {
      label: "Missing cells",
      help: "Whether a missing cell gives the training mean and an indicator, drops its row, or is an error.",
      accepts: oneOf(["mean", "drop", "error"]),
      default: "mean",
    },
    minLevelRows: {
      label: "Least rows of a level",
      help: "Levels in fewer rows are pooled. By default, min(10, 1 + rows/100).",
      accepts: wholeFrom(1),
    },
  },
};
