import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Checkbox, type Option, Select, Slider } from "../../ui/fields.js";
import { MODEL_GROUPS, MODEL_OPTIONS } from "../declarations.js";
import type { Choices } from "../request.js";
import { hasControl } from "../wording.js";
import type { TableView } from "../work/table-view.js";
import { applies } from "./choices.js";
import { type FieldProps, OptionField, OptionFields } from "./option-field.js";
import { PairsField } from "./pairs-field.js";
import { cast, columnsIn, ROLES } from "./roles.js";

const HIGHEST_DEGREE = 10;
const USUAL_CONFIDENCE = 0.95;

const NAMES = Object.keys(MODEL_OPTIONS);
/** An option that belongs to some families or penalties stands under their menu. A budget is a way to set λ. */
const ownerOf = (option: string): string | undefined =>
  option === "budget" ? undefined : MODEL_OPTIONS[option].appliesTo?.option;
const SWITCHES = ["interactions", "logTarget"];
/** The options that have a place of their own. The others are under "More settings". */
const PLACED = [...SWITCHES, "auto", "family", "penalty", "degree", "pairs", "positive", "pickLambda"];

interface ColumnSelectProps {
  option: string;
  table?: TableView;
  value?: string;
  onChange(column: string): void;
}

export function ColumnSelect({ option, table, value = "", onChange }: ColumnSelectProps): VNode {
  const { label, help, required } = ROLES[option];
  const names = (table?.columns ?? []).map(({ name }): Option<string> => [name, name]);
  const none: Option<string>[] = required && value ? [] : [["", required ? "Choose a column…" : "None"]];
  return <Select label={label} hint={help} value={value} options={[...none, ...names]} onChange={onChange} />;
}

interface ModelPanelProps extends FieldProps {
  table?: TableView;
  /** The labels among which a positive class can be chosen. */
  labels?: readonly string[];
  onCast(choices: Choices): void;
}

function MoreSettings({ table, choices, onChange }: ModelPanelProps): VNode {
  const [open, setOpen] = useState(false);
  const isMore = (option: string): boolean =>
    hasControl(option) &&
    !(option in ROLES) &&
    !PLACED.includes(option) &&
    !ownerOf(option) &&
    applies(option, choices);
  const columns = (table?.columns ?? []).map(({ name }) => name).filter((name) => name !== choices.target);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>More settings</summary>
      {open &&
        MODEL_GROUPS.map(({ title, options }) => {
          const shown = Object.keys(options).filter(isMore);
          return (
            shown.length > 0 && (
              <fieldset key={title} class="group">
                <legend>{title}</legend>
                {"pairs" in options && <PairsField columns={columns} choices={choices} onChange={onChange} />}
                <OptionFields options={shown} choices={choices} onChange={onChange} />
              </fieldset>
            )
          );
        })}
    </details>
  );
}

export function ModelPanel(props: ModelPanelProps): VNode {
  const { table, labels, choices, onChange, onCast } = props;
  const field = { choices, onChange };
  const owned = (owner: string): string[] =>
    NAMES.filter((option) => ownerOf(option) === owner && applies(option, choices));
  const degree = (choices.degree ?? 1) as number;

  return (
    <>
      <div class="switch">
        <OptionField option="auto" {...field} />
      </div>
      <div class="field-grid wide-fields">
        <OptionField option="family" {...field} />
        <OptionField option="penalty" {...field} />
      </div>
      {owned("family")
        .filter((option) => option in ROLES)
        .map((role) => (
          <ColumnSelect
            key={role}
            option={role}
            table={table}
            value={columnsIn(choices[role])[0]}
            onChange={(column) => (column ? onCast(cast(choices, column, role)) : onChange({ [role]: undefined }))}
          />
        ))}
      <OptionFields
        options={[...owned("family"), ...owned("penalty")].filter((option) => !(option in ROLES))}
        {...field}
      />
      {labels && (
        <Select
          label={MODEL_OPTIONS.positive.label}
          hint={MODEL_OPTIONS.positive.help}
          value={String(choices.positive ?? "")}
          options={[["", "Automatic"], ...labels.map((label): Option<string> => [label, label])]}
          onChange={(label) => onChange({ positive: label || undefined })}
        />
      )}
      <Slider
        label={MODEL_OPTIONS.degree.label}
        text={String(degree)}
        position={degree}
        min={1}
        max={HIGHEST_DEGREE}
        step={1}
        onInput={(value) => onChange({ degree: value > 1 ? value : undefined })}
      />
      <div class="checks">
        {SWITCHES.map((option) => (
          <OptionField key={option} option={option} {...field} />
        ))}
        <Checkbox
          label="Confidence intervals"
          hint={MODEL_OPTIONS.confidence.help}
          checked={choices.confidence !== undefined}
          onChange={(on) => onChange({ confidence: on ? USUAL_CONFIDENCE : undefined })}
        />
      </div>
      <MoreSettings {...props} />
    </>
  );
}
