import { formatPercent } from "@shrinkfit/plots";
import { TableCard, type TextTable, type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { labWorker } from "../common/client.js";
import { Charts, Lab, type Lesson, useLab } from "../common/lab.js";
import type { Comparison } from "./comparison.js";
import { controls, type Settings } from "./controls.js";
import { choiceFigure, filterFigure, l1Figure, l2Figure } from "./figures.js";
import type { Recovery } from "./recovery.js";

const lesson: Lesson = {
  title: "Selecting features",
  paragraphs: [
    "Here the truth is known, so each method can be marked: a few of 20 features matter, and neighbours are correlated. A filter scores features one at a time. A wrapper adds whichever one helps cross-validation most. The lasso selects while it fits. Best subset finds the best set of all, at a cost that can grow exponentially.",
    "Sparsity can even stand in for data: from far fewer measurements than unknowns, L1 recovers a sparse signal exactly.",
  ],
  formulas: [
    String.raw`\text{best subset:}\ \min_w \|y - Xw\|^2 \ \text{ with }\ \|w\|_0 \le k`,
    String.raw`\text{recovery:}\ \min_w \|w\|_1 \ \text{ with }\ Xw = y`,
  ],
};

const comparisonFigures = [choiceFigure, filterFigure];
const recoveryFigures = [l1Figure, l2Figure];

function compute(settings: Settings): Promise<Comparison | Recovery> {
  return labWorker.call<Comparison | Recovery>((api) =>
    settings.view === "compare" ? api.computeComparison(settings) : api.computeRecovery(settings),
  );
}

function marks({ truth, choices }: Comparison): TextTable {
  return {
    title: "Marks",
    caption: "Test error is that of least squares on the picked features, on fresh rows.",
    head: ["method", "true picks", "false picks", "test error"],
    rows: choices.map(({ method, features, testError }) => {
      const right = features.filter((j) => truth[j] !== 0).length;
      return [method, right, features.length - right, Number(testError.toFixed(3))];
    }),
  };
}

function recoveryTiles({ truth, l1, l2, measurements }: Recovery): Tile[] {
  function miss(label: string, found: Float64Array): Tile {
    const share = Math.hypot(...found.map((value, j) => value - truth[j])) / Math.hypot(...truth);
    return { label, value: formatPercent(share), hint: share < 0.01 ? "recovered" : "not recovered" };
  }
  return [
    { label: "unknowns", value: truth.length },
    { label: "measurements", value: measurements, hint: "without noise" },
    miss("error of L1", l1),
    miss("error of L2", l2),
  ];
}

export function Selection(): VNode {
  const state = useLab(controls, compute);
  const { output } = state;
  return (
    <Lab lesson={lesson} state={state}>
      {output?.view === "compare" && <Charts result={output} figures={comparisonFigures} />}
      {output?.view === "compare" && <TableCard table={marks(output)} />}
      {output?.view === "recover" && <Tiles tiles={recoveryTiles(output)} />}
      {output?.view === "recover" && <Charts result={output} figures={recoveryFigures} />}
    </Lab>
  );
}
