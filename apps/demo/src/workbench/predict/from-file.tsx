import { formatNumber } from "@shrinkfit/plots";
import { TableCard } from "@shrinkfit/plots/panels";
import type { Model, PredictOptions } from "@shrinkfit/predict";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Downloads } from "../../ui/download.js";
import { FilePicker } from "../../ui/fields.js";
import { Problem } from "../../ui/problem.js";
import { useLatest } from "../../ui/use-latest.js";
import { Notices } from "../notices.js";
import { type Choices, given, openSource } from "../request.js";
import { ReadingOptions } from "../settings/data-panel.js";
import { fitter } from "../work/client.js";

export interface PredictProps {
  model: Model;
  options: PredictOptions;
}

/** The rows of a file, predicted anew whenever the model changes while this is `active`. */
export function FromFile({ model, options, active }: PredictProps & { active: boolean }): VNode {
  const [opened, setOpened] = useState<{ name: string; copy: Promise<File> }>();
  const [reading, setReading] = useState<Choices>({});
  const input = useMemo(
    () => (active && opened ? { model, options, reading, copy: opened.copy } : undefined),
    [model, options, reading, opened, active],
  );
  const { output, error, stale, retry } = useLatest(input, async (job) => {
    if (!job) return undefined;
    const file = await job.copy;
    return fitter.call((api) => api.predictFile(job.model, file, Object.fromEntries(given(job.reading)), job.options));
  });
  const done = opened && !error ? output : undefined;

  function open(file: File): void {
    setOpened({ name: file.name, copy: openSource(file).then((source) => source.file) });
    setReading({});
  }

  return (
    <div class="stack" aria-busy={stale}>
      <div class="buttons">
        <FilePicker onFile={open}>Open new rows</FilePicker>
        <span class="hint">{opened?.name ?? "Its own columns are kept, and the predictions are added."}</span>
      </div>
      {opened && <ReadingOptions choices={reading} onChange={(changes) => setReading({ ...reading, ...changes })} />}
      {opened && error && <Problem title={`${opened.name} could not be predicted`} notice={error} onRetry={retry} />}
      {done && (
        <div class={stale ? "stack preview outdated" : "stack preview"} inert={stale}>
          <TableCard
            table={{
              title: "New rows",
              caption: `The first ${done.preview.rows.length} of ${formatNumber(done.rows)}. The download has every row and column.`,
              ...done.preview,
            }}
          />
          <Notices notices={done.notices} level="warning" />
          <Notices notices={done.notices} level="note" />
          <Downloads
            primary
            downloads={[
              { what: "new rows", label: "New rows, predicted", file: "predictions.csv", make: () => done.csv },
            ]}
          />
        </div>
      )}
    </div>
  );
}
