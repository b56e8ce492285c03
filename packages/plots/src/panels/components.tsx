import { type Message, type Notice, type Wording, word } from "@shrinkfit/core";
import type { ComponentChildren, VNode } from "preact";
import { formatNumber } from "../format.js";

/** One figure of a summary. */
export interface Tile {
  label: string;
  value: string | number;
  hint?: string;
  /** What its measure says, in a sentence. */
  meaning?: string;
}

/** A cell of a table. A number is formatted where it is shown. */
export type Cell = string | number | undefined;

/** A table as plain data. Each row's first cell names it. */
export interface TextTable {
  title: string;
  caption?: string;
  head?: string[];
  rows: Cell[][];
  /** Whether each name is followed by sentences, which are set beneath it. */
  prose?: boolean;
}

function text(cell: Cell): string {
  return typeof cell === "number" ? formatNumber(cell) : (cell ?? "");
}

interface CardProps {
  title: string;
  caption?: string;
  /** Marks it as a warning. */
  doubt?: boolean;
  children?: ComponentChildren;
}

/** A titled box. */
export function Card({ title, caption, doubt, children }: CardProps): VNode {
  return (
    <section class={doubt ? "card stack doubt" : "card stack"}>
      <div>
        <h2>{title}</h2>
        {caption && <p class="hint">{caption}</p>}
      </div>
      {children}
    </section>
  );
}

/** A row of figures. */
export function Tiles({ tiles }: { tiles: readonly Tile[] }): VNode {
  return (
    <dl class="card tiles">
      {tiles.map(({ label, value, hint, meaning }) => (
        <div key={label} title={meaning}>
          <dt>{label}</dt>
          <dd>{text(value)}</dd>
          {hint && <dd class="hint">{hint}</dd>}
        </div>
      ))}
    </dl>
  );
}

const LONG_TEXT = 24;

/** A column of long text keeps some width on a narrow screen, where it would be left one word a line. */
function columnClass(cells: Cell[]): string | undefined {
  if (cells.some((cell) => typeof cell === "number")) return "number";
  return cells.some((cell) => text(cell).length > LONG_TEXT) ? "long" : undefined;
}

/** A table in a card, which scrolls if it is too wide. */
export function TableCard({ table: { title, caption, head, rows, prose } }: { table: TextTable }): VNode {
  const classes = rows[0]?.map((_, j) => columnClass(rows.map((row) => row[j])));
  return (
    <Card title={title} caption={caption}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table */}
      <section class="scroll" tabIndex={0} aria-label={title}>
        <table class={prose ? "prose" : undefined}>
          {head && classes && (
            <thead>
              <tr>
                {head.map((name, j) => (
                  <th key={j} scope="col" class={classes[j]}>
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {rows.map(([name, ...cells], i) => (
              <tr key={i}>
                <th scope="row" class={classes[0]}>
                  {text(name)}
                </th>
                {cells.map((cell, j) => (
                  <td key={j} class={classes[j + 1]}>
                    {text(cell)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Card>
  );
}

interface NoticesProps extends CardProps {
  notices: readonly Notice[];
  /** An interface's own words for options, columns and rows. */
  wording?: Partial<Wording>;
}

/** A card that lists notes or warnings, with their options set as code; nothing if there is none. */
export function Notices({ notices, wording, ...card }: NoticesProps): VNode | null {
  if (notices.length === 0) return null;
  const option = (name: string, value?: string): string => (value === undefined ? name : `${name}: ${value}`);
  const worded = (part: Message[number]): ComponentChildren => {
    const words = word([part], { option, ...wording });
    return typeof part === "object" && "option" in part ? <code>{words}</code> : words;
  };
  return (
    <Card {...card}>
      <ul class="notes">
        {notices.map(({ message }, k) => (
          <li key={k}>{message.map(worded)}</li>
        ))}
      </ul>
    </Card>
  );
}
