import { word } from "@shrinkfit/core";
import type { ColumnUse } from "@shrinkfit/model";
import { formatNumber } from "@shrinkfit/plots";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useMemo, useState } from "preact/hooks";
import { Search } from "../../ui/fields.js";
import type { Choices } from "../request.js";
import { matches } from "../search.js";
import { CONTROLS } from "../wording.js";
import type { TableView } from "../work/table-view.js";
import { cast, columnsIn, ROLES, roleOf } from "./roles.js";

const MOST_ROWS = 60;
const SEARCHABLE_FROM = 20;

const OFFERED = Object.entries(ROLES).map(([role, { label, help }]) => ({
  role,
  help,
  label: role === "target" ? "Another target" : label,
}));

/** All that can be said of the first target is how it is read. */
const FOR_THE_TARGET = OFFERED.filter(({ role }) => ["categorical", "numeric"].includes(role));

interface ColumnsProps {
  table: TableView;
  /** What the fit did with them, once there is one. */
  uses?: ColumnUse[];
  choices: Choices;
  onChange(choices: Choices): void;
}

function outcome({ role, detail }: ColumnUse): string {
  return role === "feature" ? detail : `${role}: ${detail}`;
}

/** How each column was read and used, and a way to give it another role. */
export const Columns = memo(({ table, uses, choices, onChange }: ColumnsProps): VNode => {
  const [typed, setTyped] = useState("");
  const useOf = useMemo(() => new Map(uses?.map((use) => [use.name, use])), [uses]);
  const searchable = table.columns.length >= SEARCHABLE_FROM;
  const found = table.columns.filter(({ name }) => !searchable || matches(name, typed));
  const cut = found.length > MOST_ROWS ? ` The first ${MOST_ROWS} of ${formatNumber(found.length)} are listed.` : "";
  return (
    <section id="columns" class="card stack">
      <div class="card-head">
        <div>
          <h2>How each column was read</h2>
          <p class="hint">Give a column another role, and the model is fitted again.{cut}</p>
        </div>
        {searchable && <Search label="Find a column" value={typed} onChange={setTyped} />}
      </div>
      <div class={uses ? "scroll columns brief" : "scroll columns"}>
        <table>
          <thead>
            <tr>
              <th scope="col">column</th>
              <th scope="col">read as</th>
              <th scope="col">{uses ? "what was done" : "first values"}</th>
              <th scope="col">use</th>
            </tr>
          </thead>
          <tbody>
            {found.slice(0, MOST_ROWS).map(({ name, type, glimpse }) => {
              const role = roleOf(choices, name);
              const use = type === "unreadable" && (role ?? "drop") === "drop" ? undefined : useOf.get(name);
              return (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>
                    <span class={`type ${use?.type ?? type}`}>{use?.type ?? type}</span>
                  </td>
                  <td class="hint">{use ? outcome(use) : word(glimpse, CONTROLS)}</td>
                  <td>
                    <select
                      aria-label={`Use of ${name}`}
                      value={role ?? ""}
                      onChange={(event) => onChange(cast(choices, name, event.currentTarget.value || undefined))}
                    >
                      <option value="">Automatic</option>
                      {(name === columnsIn(choices.target)[0] ? FOR_THE_TARGET : OFFERED).map(
                        ({ role, label, help }) => (
                          <option key={role} value={role} title={help}>
                            {label}
                          </option>
                        ),
                      )}
                    </select>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </section>
  );
});
