import { checkOptions, failure, text } from "@shrinkfit/core";
import type { Model } from "@shrinkfit/predict";
import { parseModel } from "@shrinkfit/predict/internal";
import { type Description, describe } from "./describe/model.js";
import type { Exported } from "./exported.js";
import type { ExportOptions } from "./generated/options.js";
import { EXPORT_OPTIONS } from "./options.js";
import { toExcel } from "./targets/excel.js";
import { toJavaScript } from "./targets/javascript.js";
import { toSql } from "./targets/sql.js";

interface Target {
  options: (keyof ExportOptions)[];
  write(description: Description, options: ExportOptions): Exported;
}

const TARGETS: Record<ExportOptions["to"], Target> = {
  sql: { options: ["dialect", "table", "id"], write: toSql },
  js: { options: [], write: toJavaScript },
  excel: { options: ["columns"], write: toExcel },
};

/**
 * Writes a model, or its file's text or JSON, as code that predicts the same. What the target cannot express is refused
 * with the code `cannot-export`.
 *
 * @example
 * const { text } = exportModel(model, { to: "sql", dialect: "sqlite", table: "flats" });
 */
export function exportModel(model: Model | string | object, options: ExportOptions): Exported {
  checkOptions("exportModel", options, EXPORT_OPTIONS.options);
  for (const [to, target] of Object.entries(TARGETS)) {
    const option = to !== options.to && target.options.find((name) => options[name] !== undefined);
    if (option) throw failure("bad-option", text`${{ option }} is for ${{ option: "to", value: to }}`, RangeError);
  }
  return TARGETS[options.to].write(describe(parseModel(model, "the model")), options);
}
