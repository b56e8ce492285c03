import { curveFigure, heldOutFigures, importanceFigure, pathFigure, validationFigure } from "@shrinkfit/plots";
import { classTable, Notes, TableCard, Tiles } from "@shrinkfit/plots/panels";
import { minIndex } from "d3-array";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useCallback, useMemo, useState } from "preact/hooks";
import { Chart } from "../ui/chart.js";
import { Cursor } from "../ui/overlays.js";
import { Problem } from "../ui/problem.js";
import { useLatest } from "../ui/use-latest.js";
import { Export } from "./export.js";
import { Tuner } from "./tuner.js";
import type { Fitted } from "./use-fit.js";
import type { FitView, ModelView } from "./views.js";
import { withControls } from "./wording.js";

const AtLambda = memo(({ view, model }: { view: FitView; model: ModelView }): VNode => {
  const { curve, importance, heldOut, coefficients, dropped } = model;
  const classes = classTable(heldOut);
  const figures = [
    ...(curve ? [curveFigure(curve, view)] : []),
    importanceFigure(importance),
    ...heldOutFigures(heldOut),
  ];
  return (
    <>
      <div class="pairs fixed-height">
        <TableCard table={coefficients} />
        {dropped && <TableCard table={dropped} />}
      </div>
      <div class="pairs">
        {figures.map((figure) => (
          <Chart key={figure.title} figure={figure} />
        ))}
        {classes && <TableCard table={classes} />}
      </div>
    </>
  );
});

/** A fit, at the λ that cross-validation chose until the user drags it elsewhere. */
export const Results = memo(({ fitted }: { fitted: Fitted }): VNode => {
  const { view, worker } = fitted;
  const { path, validation, chosen } = view;
  const tunable = validation?.parameter === "lambda" && validation.grid.length > 1 ? validation : undefined;
  const [index, setIndex] = useState(validation?.index ?? 0);
  const lambda = tunable && index !== tunable.index ? tunable.grid[index] : undefined;
  const look = useCallback(
    async (at: number | undefined) => (at === undefined ? chosen : worker.call((api) => api.view(at))),
    [worker, chosen],
  );
  const { output: model = chosen, error, stale } = useLatest(lambda, look);
  const figures = useMemo(
    () =>
      [path && pathFigure(path), validation && validationFigure(validation)].filter((figure) => figure !== undefined),
    [path, validation],
  );
  const snap = (to: number): void => setIndex(minIndex(tunable?.grid ?? [], (value) => Math.abs(Math.log(value / to))));

  return (
    <div class="stack" aria-busy={stale}>
      <Tiles tiles={model.tiles} />
      <Notes title="Reasons for doubt" notes={view.warnings.map(withControls)} doubt />
      <div class="stack">
        {tunable && <Tuner validation={tunable} index={index} onChange={setIndex} />}
        {error && <Problem title="There is no fit at this λ" message={error} />}
        <div class="pairs">
          {figures.map((figure) => (
            <Chart key={figure.title} figure={figure}>
              {tunable && <Cursor at={tunable.grid[index]} onMove={snap} />}
            </Chart>
          ))}
        </div>
        <AtLambda view={view} model={model} />
      </div>
      <Export fitted={fitted} lambda={lambda} />
    </div>
  );
});
