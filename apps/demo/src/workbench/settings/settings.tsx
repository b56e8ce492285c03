import type { VNode } from "preact";
import { memo } from "preact/compat";
import type { Example } from "../examples.js";
import type { Choices, Request } from "../request.js";
import type { TableView } from "../work/table-view.js";
import { choose } from "./choices.js";
import { DataPanel, ReadingOptions } from "./data-panel.js";
import { ColumnSelect, ModelPanel } from "./model-panel.js";
import { columnsIn, retarget } from "./roles.js";

interface SettingsProps {
  request?: Request;
  table?: TableView;
  /** The classes of the last fit. */
  labels?: readonly string[];
  onOpen(from: File | Example): void;
  onChange(request: Request): void;
}

function FileSettings({ request, table, labels, onChange }: SettingsProps & { request: Request }): VNode {
  const { source, choices } = request;
  const set = (next: Choices): void => onChange({ source, choices: next });
  // A survival model's positive label is one of its event column's.
  const events = table?.columns.find(({ name }) => name === choices.event)?.levels;
  const ofTarget = table?.columns.find(({ name }) => name === choices.target)?.levels;
  const twoClasses = [ofTarget, labels].find((classes) => classes?.length === 2);
  return (
    <>
      <ReadingOptions
        key={source.id}
        choices={source.reading}
        onChange={(changes) => onChange({ choices, source: { ...source, reading: { ...source.reading, ...changes } } })}
      />
      <hr />
      <ColumnSelect
        option="target"
        table={table}
        value={columnsIn(choices.target)[0]}
        onChange={(target) => set(retarget(choices, target))}
      />
      <ModelPanel
        table={table}
        labels={choices.event === undefined ? twoClasses?.toSorted() : events}
        choices={choices}
        onChange={(changes) => set(choose(choices, changes))}
        onCast={set}
      />
    </>
  );
}

/** It may list thousands of columns, so it is not drawn again for each report of progress. */
export const Settings = memo((props: SettingsProps): VNode => {
  const { request, table, onOpen } = props;
  return (
    <section id="settings" class="card panel settings" aria-label="Data and model">
      <DataPanel source={request?.source} table={table} onOpen={onOpen} />
      {request && <FileSettings {...props} request={request} />}
    </section>
  );
});
