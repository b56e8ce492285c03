import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Option, Select } from "../../ui/fields.js";
import type { FieldProps } from "./option-field.js";

/** Pairs of columns: choosing the second adds one, and its chip takes it away. */
export function PairsField({ columns, choices, onChange }: FieldProps & { columns: readonly string[] }): VNode {
  const [first, setFirst] = useState("");
  const pairs = (choices.pairs ?? []) as string[][];
  const menu = (names: readonly string[]): Option<string>[] => [
    ["", "Choose…"],
    ...names.map((name): Option<string> => [name, name]),
  ];
  const set = (next: string[][]): void => onChange({ pairs: next.length > 0 ? next : undefined });
  const isPaired = (name: string): boolean => pairs.some((pair) => pair.includes(first) && pair.includes(name));
  const partners = first ? columns.filter((name) => name !== first && !isPaired(name)) : [];

  function add(second: string): void {
    set([...pairs, [first, second]]);
    setFirst("");
  }

  return (
    <div class="field-grid">
      <Select label="Pair" value={first} options={menu(columns)} onChange={setFirst} />
      <Select label="with" value="" options={menu(partners)} onChange={add} />
      {pairs.length > 0 && (
        <div class="chips">
          {pairs.map((pair) => (
            <button
              key={pair.join()}
              type="button"
              aria-label={`Remove the pair ${pair.join(" × ")}`}
              onClick={() => set(pairs.filter((other) => other !== pair))}
            >
              {pair.join(" × ")} ✕
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
