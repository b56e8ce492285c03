import type { Point } from "@shrinkfit/plots";
import type { VNode } from "preact";
import { useScales } from "./chart.js";
import { useGesture } from "./gesture.js";

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);
const KEY_STEP = 0.05;

/** A point on a chart that moves with the pointer or the arrow keys. A finger taps it first, or sets off sideways. */
export function Handle({ label, at, onMove }: { label: string; at: Point; onMove(to: Point): void }): VNode {
  const scales = useScales();
  const { x, y } = scales.toPixels(scales.clamp(at));
  const { handlers } = useGesture({
    onDrag: (event) => event.type === "pointermove" && onMove(scales.under(event)),
    onTap: (event) => (event.currentTarget as HTMLElement).focus(),
  });

  function nudge(event: KeyboardEvent): void {
    const direction = ARROWS.get(event.key);
    if (!direction) return;
    event.preventDefault();
    onMove(scales.clamp({ x: at.x + direction[0] * KEY_STEP, y: at.y + direction[1] * KEY_STEP }));
  }

  return (
    <button
      type="button"
      class="handle"
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label={`${label} at ${at.x.toFixed(2)}, ${at.y.toFixed(2)}. Move it with the arrow keys.`}
      onKeyDown={nudge}
      {...handlers}
    />
  );
}

/** An upright line that can be dragged across a chart. It mirrors a slider, which serves the keyboard. */
export function Cursor({ at, onMove }: { at: number; onMove(to: number): void }): VNode {
  const scales = useScales();
  const { x } = scales.toPixels(scales.clamp({ x: at, y: 0 }));
  const follow = (event: PointerEvent): void => onMove(scales.under(event).x);
  const { handlers } = useGesture({ onDrag: follow, onTap: follow });
  return (
    <div class="scrubber" {...handlers}>
      <div class="cursor" style={{ left: `${x}px` }} />
    </div>
  );
}
