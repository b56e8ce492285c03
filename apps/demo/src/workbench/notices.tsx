import { type Notice, word } from "@shrinkfit/core";
import { Card } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { CONTROLS } from "./wording.js";

/** A card of the notices of one level, if there are any. */
export function Notices({ notices, level }: { notices: readonly Notice[]; level: "note" | "warning" }): VNode | null {
  const shown = notices.filter((notice) => notice.level === level);
  if (shown.length === 0) return null;
  return (
    <Card title={level === "note" ? "Notes" : "Reasons for doubt"} doubt={level === "warning"}>
      <ul class="notes">
        {shown.map(({ message }, k) => (
          <li key={k}>{word(message, CONTROLS)}</li>
        ))}
      </ul>
    </Card>
  );
}
