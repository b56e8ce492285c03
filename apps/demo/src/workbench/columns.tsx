import type { ColumnUse } from "@shrinkfit/model";
import { formatNumber } from "@shrinkfit/plots";
import { Card, Message } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useMemo, useState } from "preact/hooks";
import { type Request, type Treatment, treat, treatmentOf } from "./request.js";
import type { TableView } from "./views.js";
import { withControls } from "./wording.js";

const MOST_ROWS = 100;
const SEARCHABLE_FROM = 20;
const treatments: Record<Treatment, string> = {
  automatic: "Automatic",
  feature: "Always use",
  category: "Use as a category",
  "left out": "Leave out",
};

interface ColumnsProps {
  table: TableView;
  /** What the fit did with them, once there is one. */
  uses?: ColumnUse[];
  request: Request;
  onChange(request: Request): void;
}

function outcome({ role, detail }: ColumnUse): string {
  return role === "feature" ? detail : `${role}: ${detail}`;
}

/** How each column was read and used, and a way to overrule that. */
export const Columns = memo(({ table, uses, request, onChange }: ColumnsProps): VNode => {
  const [search, setSearch] = useState("");
  const useOf = useMemo(() => new Map(uses?.map((use) => [use.name, use])), [uses]);
  const found = table.columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const cut = found.length > MOST_ROWS ? ` The first ${MOST_ROWS} of ${formatNumber(found.length)} are listed.` : "";
  return (
    <Card title="How each column was read" caption={`Overrule a choice, and the model is fitted again.${cut}`}>
      {table.columns.length >= SEARCHABLE_FROM && (
        <input
          type="search"
          aria-label="Find a column"
          placeholder="Find a column"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <div class="scroll columns">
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
              const use = useOf.get(name);
              return (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>
                    <span class={`type ${type}`}>{type}</span>
                  </td>
                  <td class="hint">
                    {use && type !== "unreadable" ? (
                      outcome(use)
                    ) : (
                      <Message text={type === "unreadable" ? withControls(glimpse) : glimpse} />
                    )}
                  </td>
                  <td>
                    <select
                      aria-label={`Use of ${name}`}
                      hidden={name === (request.choices.target ?? table.target)}
                      value={treatmentOf(request, name)}
                      onChange={(event) => onChange(treat(request, name, event.currentTarget.value as Treatment))}
                    >
                      {Object.entries(treatments).map(([value, label]) => (
                        <option key={value} value={value}>
                          {label}
                        </option>
                      ))}
                    </select>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Card>
  );
});
