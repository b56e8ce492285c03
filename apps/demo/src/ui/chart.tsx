import { drawFigure, type Figure, type Point } from "@shrinkfit/plots";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Converts between a chart's data and its pixels, for the things that are laid over it. */
export interface Scales {
  height: number;
  toPixels(point: Point): Point;
  /** The data under a pointer, kept inside the axes. */
  under(event: PointerEvent): Point;
  /** The nearest point inside the axes. */
  clamp(point: Point): Point;
}

const ScalesContext = createContext<Scales | undefined>(undefined);

export function useScales(): Scales {
  return useContext(ScalesContext) as Scales;
}

type Svg = ReturnType<typeof drawFigure>["svg"];

function scalesOf(svg: Svg, holder: HTMLElement): Scales {
  const [x, y] = [svg.scale("x"), svg.scale("y")];
  const height = Number(svg.getAttribute("height"));
  function within(value: number, domain: Iterable<number> = []): number {
    return Math.min(Math.max(value, Math.min(...domain)), Math.max(...domain));
  }
  const clamp = (point: Point): Point => ({ x: within(point.x, x?.domain), y: within(point.y, y?.domain) });
  return {
    height,
    clamp,
    toPixels: (point) => ({ x: x?.apply(point.x), y: y?.apply(point.y) }),
    under({ clientX, clientY }) {
      const { left, bottom } = holder.getBoundingClientRect();
      return clamp({ x: x?.invert?.(clientX - left), y: y?.invert?.(clientY - bottom + height) });
    },
  };
}

/** A figure at the width of its card. It is drawn again only when `figure` or the width changes. */
export function Chart({ figure, children }: { figure: Figure; children?: ComponentChildren }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [scales, setScales] = useState<Scales>();

  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    setWidth(element.clientWidth);
    // Drawing changes the height, so it waits for the next frame in order not to set the observer off again.
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => setWidth((old) => element.clientWidth || old)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (!width || !holder.current) return;
    const { element, svg } = drawFigure(figure, { width });
    holder.current.replaceChildren(element);
    setScales(scalesOf(svg, holder.current));
  }, [figure, width]);

  return (
    <div class="card chart">
      <div ref={holder} class="drawing" />
      {scales && children && (
        <div class="overlay" style={{ height: `${scales.height}px` }}>
          <ScalesContext.Provider value={scales}>{children}</ScalesContext.Provider>
        </div>
      )}
    </div>
  );
}
