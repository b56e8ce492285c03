import {
  columnImportanceFigure,
  curveFigure,
  heldOutFigures,
  pathFigure,
  ratioFigure,
  validationFigure,
} from "@shrinkfit/plots";
import { classTable, TableCard } from "@shrinkfit/plots/panels";
import { minIndex } from "d3-array";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Search } from "../../ui/fields.js";
import { Cursor } from "../../ui/overlays.js";
import type { FitView } from "../work/fit-view.js";
import type { Look, ModelView } from "../work/model-view.js";
import { Decision, positiveClass } from "./decision.js";
import { Features } from "./features.js";
import { Tuner } from "./tuner.js";

const Importance = memo(({ model }: { model: ModelView }): VNode => {
  return <Chart figure={columnImportanceFigure(model.importance)} />;
});

const Figures = memo(({ view, model }: { view: FitView; model: ModelView }): VNode => {
  const { curve, ratios, heldOut } = model;
  const classes = classTable(heldOut);
  const figures = [curve && curveFigure(curve, view), ratios && ratioFigure(ratios), ...heldOutFigures(heldOut)];
  return (
    <div class="pairs">
      {view.path && <Importance model={model} />}
      {figures.map((figure) => figure && <Chart key={figure.title} figure={figure} />)}
      {classes && <TableCard table={classes} />}
    </div>
  );
});

interface ResultsProps {
  view: FitView;
  model: ModelView;
  look: Look;
  onLook(changes: Look): void;
}

/** A fit, at the λ that cross-validation chose until the user drags it elsewhere. */
export function Results({ view, model, look, onLook }: ResultsProps): VNode {
  const { path, validation } = view;
  const tunable = validation && validation.grid.length > 1 ? validation : undefined;
  const grid = tunable?.grid ?? [];
  const index = look.lambda === undefined ? (tunable?.index ?? 0) : grid.indexOf(look.lambda);
  const moveTo = (next: number): void => onLook({ lambda: next === tunable?.index ? undefined : grid[next] });
  const gap = (from: number, to: number): number => (tunable?.parameter === "size" ? from - to : Math.log(from / to));
  const snap = (to: number): void => moveTo(minIndex(grid, (value) => Math.abs(gap(value, to))));
  const figures = useMemo(() => [path && pathFigure(path), tunable && validationFigure(tunable)], [path, tunable]);
  const positive = positiveClass(model);

  return (
    <>
      {tunable && <Tuner validation={tunable} index={index} onChange={moveTo} />}
      <div class="pairs">
        {!path && <Importance model={model} />}
        {figures.map(
          (figure) =>
            figure && (
              <Chart key={figure.title} figure={figure}>
                {tunable && <Cursor at={grid[index]} onMove={snap} />}
              </Chart>
            ),
        )}
      </div>
      {positive && <Decision view={model} positive={positive} look={look} onLook={onLook} />}
      <Search
        label="Find a feature"
        value={look.search ?? ""}
        onChange={(text) => onLook({ search: text || undefined })}
      />
      <Features model={model} />
      <Figures view={view} model={model} />
    </>
  );
}
