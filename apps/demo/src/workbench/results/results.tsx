import { curveFigure, heldOutFigures, importanceFigure, pathFigure, validationFigure } from "@shrinkfit/plots";
import { classTable, TableCard } from "@shrinkfit/plots/panels";
import { minIndex } from "d3-array";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Search } from "../../ui/fields.js";
import { Cursor } from "../../ui/overlays.js";
import type { Fitted } from "../work/use-fit.js";
import type { FitView, Look, ModelView } from "../work/views.js";
import { Tuner } from "./tuner.js";

const Figures = memo(({ view, model }: { view: FitView; model: ModelView }): VNode => {
  const { curve, importance, heldOut } = model;
  const classes = classTable(heldOut);
  const figures = [
    ...(curve ? [curveFigure(curve, view)] : []),
    importanceFigure(importance),
    ...heldOutFigures(heldOut),
  ];
  return (
    <div class="pairs">
      {figures.map((figure) => (
        <Chart key={figure.title} figure={figure} />
      ))}
      {classes && <TableCard table={classes} />}
    </div>
  );
});

interface ResultsProps {
  fitted: Fitted;
  model: ModelView;
  look: Look;
  onLook(changes: Look): void;
}

/** A fit, at the λ that cross-validation chose until the user drags it elsewhere. */
export function Results({ fitted: { view }, model, look, onLook }: ResultsProps): VNode {
  const { path, validation } = view;
  const tunable = validation?.parameter === "lambda" && validation.grid.length > 1 ? validation : undefined;
  const grid = tunable?.grid ?? [];
  const index = look.lambda === undefined ? (tunable?.index ?? 0) : grid.indexOf(look.lambda);
  const moveTo = (next: number): void => onLook({ lambda: next === tunable?.index ? undefined : grid[next] });
  const snap = (to: number): void => moveTo(minIndex(grid, (value) => Math.abs(Math.log(value / to))));
  const figures = useMemo(
    () =>
      [path && pathFigure(path), validation && validationFigure(validation)].filter((figure) => figure !== undefined),
    [path, validation],
  );

  return (
    <>
      {tunable && <Tuner validation={tunable} index={index} onChange={moveTo} />}
      <div class="pairs">
        {figures.map((figure) => (
          <Chart key={figure.title} figure={figure}>
            {tunable && <Cursor at={grid[index]} onMove={snap} />}
          </Chart>
        ))}
      </div>
      <Search
        label="Find a feature"
        value={look.search ?? ""}
        onChange={(text) => onLook({ search: text || undefined })}
      />
      <div class="pairs features">
        {model.features.map((table) => (
          <TableCard key={table.title} table={table} />
        ))}
      </div>
      <Figures view={view} model={model} />
    </>
  );
}
