import type { FitResult, Validation } from "@shrinkfit/model";
import { type PathLines, pathLines } from "@shrinkfit/plots/digest";
import { type ModelView, viewModel } from "./model-view.js";

/** What holds at every λ. The worker sends views, since a whole result of thousands of features takes frames to copy. */
export interface FitView extends Pick<FitResult, "target" | "labels" | "columns"> {
  /** Absent where the model is read by its shapes. */
  path?: PathLines;
  validation?: Validation;
  chosen: ModelView;
  milliseconds: number;
}

export function viewFit(result: FitResult, milliseconds: number): FitView {
  const { target, labels, columns, validation, shapes } = result;
  const path = shapes ? undefined : pathLines(result);
  return {
    target,
    labels,
    columns,
    validation,
    path,
    chosen: viewModel(result, {}),
    milliseconds,
  };
}
