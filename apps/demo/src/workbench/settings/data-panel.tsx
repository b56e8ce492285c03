import { formatNumber } from "@shrinkfit/plots";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FilePicker } from "../../ui/fields.js";
import { type Example, examples } from "../examples.js";
import type { Source } from "../request.js";
import type { TableView } from "../work/table-view.js";
import { type FieldProps, OptionFields } from "./option-field.js";
import { READING_OPTIONS } from "./reading.js";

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
    <FilePicker look={over ? "dropzone over" : "dropzone"} onFile={onFile}>
      <span>
        <b>Choose a file</b> or drop it here
      </span>
      <span class="hint">CSV, Excel, JSON, Parquet, Arrow, LIBSVM</span>
    </FilePicker>
  );
}

interface DataProps {
  source?: Source;
  table?: TableView;
  onOpen(from: File | Example): void;
}

export function DataPanel({ source, table, onOpen }: DataProps): VNode {
  return (
    <>
      <Dropzone onFile={onOpen} />
      <div class="chips">
        <span class="hint">Try</span>
        {examples.map((example) => (
          <button
            key={example.name}
            type="button"
            aria-pressed={source?.credit === example.credit}
            onClick={() => onOpen(example)}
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

export function ReadingOptions(props: FieldProps): VNode {
  return (
    <details>
      <summary>Reading options</summary>
      <OptionFields options={Object.keys(READING_OPTIONS)} {...props} />
    </details>
  );
}
