import type { Notice, Wording } from "@shrinkfit/core";
import type { FitResult } from "@shrinkfit/model";
import { parseHTML } from "linkedom/worker";
import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { heldOut } from "../digest/held-out.js";
import { drawFigure, type Figure } from "../figure.js";
import { firstOf } from "../format.js";
import { choicesTable, columnsTable, searchTable } from "../panels/choices.js";
import { classTable } from "../panels/classes.js";
import { equationTable, inferenceTable, powersTable, scaleSentence } from "../panels/coefficients.js";
import { Notices, TableCard, type TextTable, Tiles } from "../panels/components.js";
import { diagnosticTables } from "../panels/diagnostics.js";
import { droppedTable } from "../panels/features.js";
import { summaryTiles } from "../panels/summary.js";
import { themeCss } from "../theme.js";
import { reportFigures } from "./figures.js";

/** How a report names things. */
export interface ReportOptions {
  /** What the data is called, such as its file's name. */
  title?: string;
  /** The table's `rowNumbers`, so that rows are named as in their file. */
  rowNumbers?: ArrayLike<number>;
  /** Other words for the options that notes and warnings name, such as a command's flags. */
  wording?: Partial<Wording>;
}

const css = `${themeCss}
main { max-width: 1120px; margin: 0 auto; padding: 40px 16px 64px; }
main > h2 { margin-top: 24px; font-size: 20px; letter-spacing: -0.01em; }
.figure > svg { width: 100%; max-width: 520px; height: auto; margin-inline: auto; font-size: 10.5px !important; }
@media screen and (width < 480px) { .figure > svg { font-size: 12.5px !important; } }
@media (width >= 848px) {
  .pairs > :last-child:nth-child(odd) .figure { display: grid; grid-template: auto 1fr / 1fr 1fr; column-gap: 50px; align-items: start; }
  .pairs > :last-child:nth-child(odd) svg { grid-area: 1 / 2 / 3; }
}
.shapes { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); }
.shapes .figure > svg { font-size: 13px !important; }
@media print { body { background: none; } .card { break-inside: avoid; } }
`;

// The report has no script and loads nothing; this has the browser hold it to that.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

// With no script to draw them again, figures are scaled: a little down on a phone, and a little up on a desk.
const DRAWN_WIDTH = 440;

function Drawn({ figure }: { figure: Figure }): VNode {
  const { document } = parseHTML("<!doctype html><html></html>");
  const markup = drawFigure(figure, { document, width: DRAWN_WIDTH }).element.outerHTML;
  // A hundredth of a pixel cannot be seen, and the other digits would be half of the file.
  const __html = markup.replace(/ (?:d|cx|cy|transform)="[^"<>]*"(?=[^<>]*>)/g, (shape) =>
    shape.replace(/(\.\d\d)\d+/g, "$1"),
  );
  return <div class="card" dangerouslySetInnerHTML={{ __html }} />;
}

function Cards({ figures = [], tables = [] }: { figures?: Figure[]; tables?: (TextTable | undefined)[] }): VNode {
  return (
    <div class="pairs">
      {figures.map((figure) => (
        <Drawn key={figure.title} figure={figure} />
      ))}
      {tables.map((table) => table && <TableCard key={table.title} table={table} />)}
    </div>
  );
}

/** The model itself: as shapes if it has them, and otherwise as terms. */
function Model({ result, shapes }: { result: FitResult; shapes: Figure[] }): VNode {
  const inference = inferenceTable(result, 50);
  const intervals = inference && <TableCard table={inference} />;
  const dropped = droppedTable(result, 8);
  if (!result.shapes) {
    return (
      <>
        <Cards
          tables={[equationTable(result, 50), powersTable(result, 50), dropped?.rows.length ? dropped : undefined]}
        />
        {intervals}
      </>
    );
  }
  return (
    <>
      <p class="hint">
        {scaleSentence(result)} It adds up these shapes, each of which is 0 on average. The most important come first.
        Grey shows where the rows lie, and a pair shows what it adds beyond its two columns.
        {firstOf(shapes.length, result.shapes.parts.length).replace("first", "main")}
      </p>
      <div class="shapes">
        {shapes.map((figure) => (
          <Drawn key={figure.title} figure={figure} />
        ))}
      </div>
      {intervals}
    </>
  );
}

function Report({ result, title, rowNumbers, wording }: ReportOptions & { result: FitResult }): VNode {
  const held = heldOut(result);
  const figures = reportFigures(result, held);
  const heading = `Predicting ${result.model.targets?.join(", ") ?? result.target}`;
  const noticesOf = (wanted: Notice["level"]): Notice[] => result.notices.filter(({ level }) => level === wanted);
  const fit = (
    <>
      <Cards figures={figures.fit} tables={[classTable(held)]} />
      {result.search && <TableCard table={searchTable(result.search)} />}
    </>
  );
  const model = (
    <>
      <h2>The model</h2>
      <Model result={result} shapes={figures.shapes} />
    </>
  );
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{`${heading} · Shrinkfit`}</title>
        <style dangerouslySetInnerHTML={{ __html: css }} />
      </head>
      <body>
        <main class="stack">
          <header>
            <p class="hint">Shrinkfit report{title && ` · ${title}`}</p>
            <h1>{heading}</h1>
          </header>
          <Tiles tiles={summaryTiles(result)} />
          <Notices title="Reasons for doubt" notices={noticesOf("warning")} wording={wording} doubt />
          {result.shapes ? [model, <h2 key="fit">How well it fits</h2>, fit] : [fit, model]}
          <h2>Diagnostics</h2>
          <Cards figures={figures.diagnostics} tables={diagnosticTables(result, rowNumbers)} />
          <h2>What was done with the data</h2>
          <Notices title="Notes" notices={noticesOf("note")} wording={wording} />
          <TableCard table={choicesTable(result)} />
          <TableCard table={columnsTable(result)} />
        </main>
      </body>
    </html>
  );
}

/** One HTML file that opens offline. Fit with `details: true` to get the paths, the curve and the diagnostics. */
export function renderReport(result: FitResult, options: ReportOptions = {}): string {
  return `<!doctype html>\n${renderToString(<Report result={result} {...options} />)}\n`;
}
