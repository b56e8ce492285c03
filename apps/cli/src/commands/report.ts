import { basename } from "node:path";
import { nameOf } from "../io/input.js";
import { asFlag, progress } from "../io/terminal.js";
import type { Fitted } from "./training.js";

export function titleOf(paths: readonly string[]): string {
  return paths.length === 1 ? basename(nameOf(paths[0])) : `${paths.length} files`;
}

export async function drawReport({ result, rowNumbers }: Fitted, title: string): Promise<string> {
  progress({ stage: "drawing the report", done: 0, total: 0 });
  const { renderReport } = await import("@shrinkfit/plots/report");
  return renderReport(result, { title, rowNumbers, wording: { option: asFlag } });
}
