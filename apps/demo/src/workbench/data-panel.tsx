import { formatNumber } from "@shrinkfit/plots";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Option, Select, TextField } from "../ui/fields.js";
import { type Example, examples } from "./examples.js";
import type { Reading, Source } from "./request.js";
import type { TableView } from "./views.js";

/** A file may be dropped anywhere on the page: left to itself, the browser would leave the page to show it. */
function Dropzone({ onFile }: { onFile(file: File): void }): VNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    function follow(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      const [file] = event.dataTransfer.files;
      if (event.type !== "drop" || !file) return;
      onFile(file);
      location.hash = "#/";
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, follow, listening);
    return () => listening.abort();
  }, [onFile]);

  return (
    <label class={over ? "dropzone over" : "dropzone"}>
      <span>
        <b>Choose a file</b> or drop it here
      </span>
      <span class="hint">CSV, Excel, JSON, Parquet, Arrow, LIBSVM</span>
      <input
        type="file"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Cleared, so that choosing the same file again, once it is mended, counts as a change.
          currentTarget.value = "";
          if (file) onFile(file);
        }}
      />
    </label>
  );
}

interface DataProps {
  source?: Source;
  table?: TableView;
  onFile(file: File): void;
  onExample(example: Example): void;
}

export function DataPanel({ source, table, onFile, onExample }: DataProps): VNode {
  return (
    <>
      <Dropzone onFile={onFile} />
      <div class="chips">
        <span class="hint">Try</span>
        {examples.map((example) => (
          <button
            key={example.name}
            type="button"
            aria-pressed={source?.credit === example.credit}
            onClick={() => onExample(example)}
          >
            {example.name}
          </button>
        ))}
      </div>
      {source && (
        <p class="source">
          <b>{source.file.name}</b>
          {table && (
            <span class="hint">
              {" "}
              {formatNumber(table.rows)} × {formatNumber(table.columns.length)}
            </span>
          )}
          {source.credit && <span class="hint credit">Data: {source.credit}</span>}
        </p>
      )}
    </>
  );
}

const AUTOMATIC = ["", "Automatic"] as const;
const SEPARATORS: Option<string>[] = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  [" ", "Spaces"],
  ["|", "Bar"],
];

/** Settles what a file leaves ambiguous. */
export function ReadingOptions({ reading, onChange }: { reading: Reading; onChange(changes: Reading): void }): VNode {
  return (
    <details>
      <summary>Reading options</summary>
      <div class="field-grid">
        <Select
          label="Separator"
          value={reading.separator ?? ""}
          options={SEPARATORS}
          onChange={(value) => onChange({ separator: value || undefined })}
        />
        <Select
          label="Header row"
          value={String(reading.header ?? "")}
          options={[AUTOMATIC, ["true", "Yes"], ["false", "No"]]}
          onChange={(value) => onChange({ header: value ? value === "true" : undefined })}
        />
        <Select
          label="Decimal mark"
          value={reading.decimal ?? ""}
          options={[AUTOMATIC, [".", "Point"], [",", "Comma"]]}
          onChange={(value) => onChange({ decimal: value || undefined })}
        />
        <Select
          label="Date order"
          value={reading.dateOrder ?? ""}
          options={[AUTOMATIC, ["dmy", "Day first"], ["mdy", "Month first"]]}
          onChange={(value) => onChange({ dateOrder: value || undefined })}
        />
        <TextField
          label="Lines to skip"
          numeric
          value={String(reading.skip ?? "")}
          onChange={(value) => onChange({ skip: value ? Number(value) : undefined })}
        />
        <TextField
          label="Sheet"
          value={String(reading.sheet ?? "")}
          onChange={(value) => onChange({ sheet: value || undefined })}
        />
      </div>
    </details>
  );
}
