import { shapeFigure } from "@shrinkfit/plots";
import { TableCard } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { Chart } from "../../ui/chart.js";
import type { ModelView } from "../work/model-view.js";

function Shapes({ shown, found, scale }: NonNullable<ModelView["shapes"]>): VNode {
  const cut = found > shown.length ? ` These are ${shown.length} of ${found}; search for the others.` : "";
  return (
    <section class="stack" aria-label="Shapes">
      <p class="hint">
        {found > 0
          ? `The model adds up these shapes, the most important first. Grey shows where the rows lie.${cut}`
          : "No such column is in the model."}
      </p>
      <div class="shapes">
        {shown.map((shape, k) => (
          <Chart key={k} figure={shapeFigure(shape, scale)} />
        ))}
      </div>
    </section>
  );
}

/** What the model is made of: its shapes if it has curves or pairs, and otherwise its terms. */
export const Features = memo(({ model: { shapes, features, intervals } }: { model: ModelView }): VNode => {
  return (
    <>
      {shapes ? (
        <Shapes {...shapes} />
      ) : (
        <div class="pairs features">
          {features.map((table) => (
            <TableCard key={table.title} table={table} />
          ))}
        </div>
      )}
      {intervals && (
        <div class="features">
          <TableCard table={intervals} />
        </div>
      )}
    </>
  );
});
