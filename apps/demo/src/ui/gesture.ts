import { useRef } from "preact/hooks";

/** How far a finger moves, in pixels, before its direction counts. */
const SLOP = 8;

interface Reactions {
  /** The pointer is down and means to drag: a mouse at once, a finger once it has set off sideways. */
  onDrag?(event: PointerEvent): void;
  /** A finger was lifted where it landed. */
  onTap?(event: PointerEvent): void;
}

export interface Gesture {
  /** Whether a finger is down that is scrolling the page, or may yet. */
  mayScroll(): boolean;
  handlers: Record<
    "onPointerDown" | "onPointerMove" | "onPointerUp" | "onPointerCancel",
    (event: PointerEvent) => void
  > &
    Record<"onTouchEnd" | "onTouchCancel", () => void>;
}

/** Tells a drag from a scroll that happens to start on a control. The control needs `touch-action: pan-y`. */
export function useGesture({ onDrag, onTap }: Reactions): Gesture {
  const press = useRef<{ x: number; y: number; intent: "unknown" | "drag" | "scroll" } | undefined>(undefined);
  const release = (): void => {
    press.current = undefined;
  };

  return {
    mayScroll: () => press.current !== undefined && press.current.intent !== "drag",
    handlers: {
      onPointerDown(event) {
        const control = event.currentTarget as Element;
        const scrolls = event.pointerType === "touch" && getComputedStyle(control).touchAction !== "none";
        press.current = { x: event.clientX, y: event.clientY, intent: scrolls ? "unknown" : "drag" };
        if (!onDrag || scrolls) return;
        control.setPointerCapture(event.pointerId);
        onDrag(event);
      },
      onPointerMove(event) {
        const { current } = press;
        if (current?.intent === "unknown") {
          const [across, down] = [Math.abs(event.clientX - current.x), Math.abs(event.clientY - current.y)];
          if (Math.max(across, down) > SLOP) current.intent = across > down ? "drag" : "scroll";
        }
        if (current?.intent === "drag") onDrag?.(event);
      },
      onPointerUp(event) {
        if (press.current?.intent === "unknown") onTap?.(event);
        release();
      },
      // The browser has taken the finger for scrolling, but a slider goes on hearing of it until it is lifted.
      onPointerCancel({ pointerType }) {
        if (press.current && pointerType === "touch") press.current.intent = "scroll";
        else release();
      },
      onTouchEnd: release,
      onTouchCancel: release,
    },
  };
}
