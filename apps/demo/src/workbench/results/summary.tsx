import { Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { capitalized } from "../wording.js";
import type { ModelView } from "../work/model-view.js";
import { isDecisionTile } from "./decision.js";

/** The few figures that describe the model, with a word on each. */
export function Summary({ model }: { model: ModelView }): VNode {
  const { tiles, scale } = model;
  const explained = tiles.filter(({ meaning }) => meaning);
  return (
    <section class="card stack summary" aria-label="Summary">
      <Tiles tiles={tiles.filter((tile) => !isDecisionTile(tile, model))} />
      <p class="hint">{scale}</p>
      {explained.length > 0 && (
        <details>
          <summary>What these measures mean</summary>
          <ul class="notes">
            <li>Each is measured on rows that the model had not seen.</li>
            {explained.map(({ label, meaning }) => (
              <li key={label}>
                <b>{capitalized(label)}.</b> {meaning}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
