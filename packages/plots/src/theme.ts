/** Okabe and Ito's palette, which stays distinct under colour blindness, as [on light, on dark]. */
const palette = {
  blue: ["#0072b2", "#56b4e9"],
  orange: ["#d55e00", "#f5914a"],
  green: ["#009e73", "#2fc49b"],
  purple: ["#b85c8f", "#dd94bd"],
  gold: ["#c98a00", "#f0d442"],
  sky: ["#56b4e9", "#b9e0f7"],
  ink: ["#17202b", "#e9edf2"],
  muted: ["#586372", "#a0abb9"],
  faint: ["#b4bcc7", "#566171"],
  line: ["#e1e5ea", "#2a323d"],
  surface: ["#ffffff", "#171c24"],
  page: ["#f5f6f8", "#0f1319"],
} as const;

/** The palette as CSS colours. They follow `themeCss` where a page has it, and are the light ones elsewhere. */
export const colors = Object.fromEntries(
  Object.entries(palette).map(([name, [light]]) => [name, `var(--${name}, ${light})`]),
) as Record<keyof typeof palette, string>;

/** The colours of a figure's series, in order. */
export const seriesColors = [colors.blue, colors.orange, colors.green, colors.purple, colors.gold, colors.sky];

const variables = Object.entries(palette).map(([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`);

/** Light and dark colours, and the look of the figures, cards, tiles and tables that the report and the site share. */
export const themeCss = `
:root { color-scheme: light dark; ${variables.join(" ")} }
*, ::before, ::after { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink);
  font: 15px/1.55 "Inter Variable", Inter, system-ui, sans-serif; }
h1, h2, h3, p, dl, dd, figure { margin: 0; }
h1 { font-size: clamp(24px, 4vw, 32px); line-height: 1.2; font-weight: 650; letter-spacing: -0.02em; }
h2, figcaption b { font-size: 15px; font-weight: 600; }
h1, h2, figcaption, li, dd { overflow-wrap: anywhere; }
.stack { display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); align-content: start; }
.pairs { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); }
.pairs > :last-child:nth-child(odd) { grid-column: 1 / -1; }
.card { background: var(--surface); border: 1px solid var(--line); border-radius: 12px; padding: 16px; min-width: 0; }
.card.stack { gap: 8px; }
.doubt { border-color: color-mix(in srgb, var(--orange) 45%, var(--surface));
  background: color-mix(in srgb, var(--orange) 8%, var(--surface)); }
.hint, figcaption p { color: var(--muted); font-size: 13px; line-height: 1.45; }
.tiles { display: grid; gap: 12px 20px; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); }
.tiles dt { color: var(--muted); font-size: 13px; }
.tiles dd { font-size: 22px; line-height: 1.3; font-weight: 600; font-variant-numeric: tabular-nums; }
.tiles dd.hint { font-size: 12px; font-weight: 400; }
.figure { display: flex; flex-direction: column; gap: 8px; height: 100%; }
.figure > svg { display: block; flex: none; margin-top: auto; overflow: visible; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin: 0; padding: 0; font-size: 12px; }
.legend li { display: flex; align-items: center; gap: 6px; }
.legend i { flex: none; width: 16px; border-top: 3px solid; }
.legend .dashed { border-top: 2px dashed; }
.legend .dot, .legend .ring { width: 10px; height: 10px; border: 2px solid; border-radius: 50%; }
.legend .dot { background: currentColor; }
.scroll { overflow: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13.5px; }
th, td { padding: 7px 16px 7px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-weight: 500; }
tbody th { overflow-wrap: break-word; max-width: min(22em, 45vw); }
.prose th, .prose td { display: block; max-width: none; overflow-wrap: anywhere; }
.prose th { padding-bottom: 0; }
.prose td { padding-top: 0; border: 0; color: var(--muted); font-size: 13px; }
thead th { border-top: 0; color: var(--muted); font-size: 12px; white-space: nowrap; }
.long { min-width: 10em; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
tr > :last-child { padding-right: 4px; }
code { padding: 1px 4px; border-radius: 4px; background: #8882; font: 0.9em ui-monospace, "DejaVu Sans Mono", monospace; }
.notes { margin: 0; padding-left: 18px; font-size: 13.5px; }
`;
