import * as Plot from "@observablehq/plot";
import { formatTick } from "./format.js";
import { colors } from "./theme.js";

/** One line of a figure's legend. */
export interface LegendEntry {
  label: string;
  color: string;
  shape?: "line" | "dashed" | "dot" | "ring";
}

/** A figure that is yet to be drawn, so that a page can draw it again at any width. */
export interface Figure {
  title: string;
  caption?: string;
  legend?: readonly LegendEntry[];
  plot(width: number): Plot.PlotOptions;
}

/** Where and how wide a figure is drawn. */
export interface DrawOptions {
  /** In pixels; 520 by default. */
  width?: number;
  /** The page's own by default. In Node, pass one from a DOM library. */
  document?: Document;
}

/** A figure as elements of a page. */
export interface DrawnFigure {
  /** A `<figure>` with the caption, the legend and, last, the `<svg>`. */
  element: HTMLElement;
  /** Its `scale("x")` and `scale("y")` map data to pixels and back. */
  svg: ReturnType<typeof Plot.plot>;
}

function axis(scale: Plot.ScaleOptions | undefined, defaults: Plot.ScaleOptions): Plot.ScaleOptions {
  const shared: Plot.ScaleOptions = { tickSize: 0, tickPadding: 7, labelArrow: "none" };
  if (scale?.type === "band") return { ...shared, label: null, ...scale };
  return { ...shared, ...defaults, tickFormat: formatTick, ...(scale?.type === "log" && { ticks: 4 }), ...scale };
}

function drawPlot(figure: Figure, width: number, document: Document): DrawnFigure["svg"] {
  const options = figure.plot(width);
  const svg = Plot.plot({
    document,
    width,
    height: 280,
    marginTop: 26,
    marginRight: 14,
    marginBottom: 40,
    marginLeft: 46,
    style: { fontFamily: "inherit", fontSize: "11.5px", color: colors.muted },
    ...options,
    x: axis(options.x, { labelAnchor: "center", labelOffset: 36, tickSpacing: 70 }),
    y: axis(options.y, { grid: true, tickSpacing: 45 }),
  });
  // Plot labels each group of marks, which ARIA forbids on elements without a role. The figure is one image.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", figure.title);
  return svg;
}

/**
 * Draws a figure with its caption and legend. The page needs `themeCss`.
 *
 * @example
 * document.body.append(drawFigure(validationFigure(result.validation), { width: 600 }).element);
 */
export function drawFigure(
  figure: Figure,
  { width = 520, document = globalThis.document }: DrawOptions = {},
): DrawnFigure {
  function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  }
  function legendItem({ label, color, shape = "line" }: LegendEntry): HTMLElement {
    const swatch = make("i", shape);
    swatch.style.color = color;
    return make("li", "", swatch, label);
  }

  const caption = make("figcaption", "", make("b", "", figure.title));
  if (figure.caption) caption.append(make("p", "", figure.caption));
  const legend = figure.legend?.length ? [make("ul", "legend", ...figure.legend.map(legendItem))] : [];
  const svg = drawPlot(figure, width, document);
  return { element: make("figure", "figure", caption, ...legend, svg), svg };
}
