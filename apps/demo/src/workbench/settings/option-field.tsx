import type { VNode } from "preact";
import { Checkbox, type Option, Select, TextField } from "../../ui/fields.js";
import { type Declaration, takesOne } from "../declarations.js";
import type { Choices } from "../request.js";
import { menuLabel, OPTIONS } from "../wording.js";

/** What is no number stays text, so that the library can say what it takes. */
function numberOrText(text: string): number | string {
  return Number.isNaN(Number(text)) ? text : Number(text);
}

function items(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function parse(text: string, declaration: Declaration): unknown {
  const { shape } = declaration.accepts;
  if (shape === "text") return text;
  if (shape === "texts" || shape === "columns") return items(text);
  if (shape !== "numbers") return numberOrText(text.trim());
  const list = items(text).map(numberOrText);
  return list.length === 1 && takesOne(declaration) ? list[0] : list;
}

/** With `auto` these have no default: it chooses them, unless they are fixed. */
const CHOSEN_BY_AUTO = ["penalty", "folds"];

export interface FieldProps {
  choices: Choices;
  onChange(changes: Choices): void;
}

/** The control that an option's declaration calls for. Its default is reported as no value. */
export function OptionField({ option, choices, onChange }: FieldProps & { option: string }): VNode {
  const { label, help, accepts } = OPTIONS[option];
  const usual = choices.auto && CHOSEN_BY_AUTO.includes(option) ? undefined : OPTIONS[option].default;
  const value = choices[option];
  const set = (next: unknown): void => onChange({ [option]: next === usual ? undefined : next });

  if (accepts.shape === "switch") {
    const turn = (on: boolean): void => set(usual === undefined ? on || undefined : on);
    return <Checkbox label={label} hint={help} checked={Boolean(value ?? usual)} onChange={turn} />;
  }
  if (accepts.choices) {
    const options = accepts.choices.map((choice): Option<string> => [choice, menuLabel(option, choice)]);
    const unchosen: Option<string>[] = usual === undefined ? [["", "Automatic"]] : [];
    return (
      <Select
        label={label}
        hint={help}
        value={String(value ?? usual ?? "")}
        options={[...unchosen, ...options]}
        onChange={(choice) => set(choice ? (accepts.type === "boolean" ? choice === "true" : choice) : undefined)}
      />
    );
  }
  return (
    <TextField
      label={label}
      hint={help}
      placeholder={String(usual ?? "")}
      value={[value ?? []].flat().join(", ")}
      onChange={(text) => set(text.trim() ? parse(text, OPTIONS[option]) : undefined)}
    />
  );
}

export function OptionFields({ options, ...field }: FieldProps & { options: readonly string[] }): VNode | null {
  if (options.length === 0) return null;
  return (
    <div class="field-grid">
      {options.map((option) => (
        <OptionField key={option} option={option} {...field} />
      ))}
    </div>
  );
}
