import type { FitResult } from "@shrinkfit/model";
import { inferenceTable, searchTable } from "@shrinkfit/plots/text";
import { coefficients } from "./coefficients.js";
import { curve } from "./curve.js";
import { aside, type Block, page, table } from "./layout.js";
import { overview } from "./overview.js";
import { shapes } from "./shapes.js";

const MOST_INTERVALS = 25;

export interface FitViewOptions {
  title: string;
  all: boolean;
  out?: string;
  report?: string;
}

function saved({ out, report }: FitViewOptions): Block {
  const model = out ? `The model is saved in ${out}.` : "To predict with this model, save it with --out model.json.";
  return aside(`${model} ${report ? `The report is in ${report}.` : "For plots, add --report report.html."}`);
}

export function fitView(result: FitResult, options: FitViewOptions): string {
  const { search, validation } = result;
  // The terms of `auto` are whole shapes, whose coefficients say nothing.
  const isAuto = result.choices.some(([name]) => name === "auto");
  const intervals = inferenceTable(result, options.all ? Infinity : MOST_INTERVALS);
  return page(
    overview(result, options.title),
    search && table(searchTable(search)),
    validation && !result.shapes && curve(validation),
    ...(result.shapes ? shapes(result, options.all) : []),
    ...(!result.shapes || (options.all && !isAuto) ? coefficients(result, options.all) : []),
    intervals && table(intervals),
    saved(options),
  );
}
