import type { VNode } from "preact";
import { useId } from "preact/hooks";

/** A value, and its name on the page. */
export type Option<Value extends string> = readonly [value: Value, label: string];

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Segments<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): VNode {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, name]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  /** The value as it is shown and spoken. */
  text: string;
  position: number;
  min: number;
  max: number;
  step: number;
  onInput(position: number): void;
}

export function Slider({ label, text, position, onInput, ...bounds }: SliderProps): VNode {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <span aria-hidden="true">{text}</span>
      <input
        id={id}
        type="range"
        {...bounds}
        value={position}
        style={{ "--filled": `${(100 * (position - bounds.min)) / (bounds.max - bounds.min)}%` }}
        aria-valuetext={text}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface TextProps {
  label: string;
  numeric?: boolean;
  value: string;
  onChange(value: string): void;
}

/** Reports a value once it is entered, not at each key. */
export function TextField({ label, numeric, value, onChange }: TextProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        key={value}
        type="text"
        inputMode={numeric ? "numeric" : undefined}
        defaultValue={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

interface CheckboxProps {
  label: string;
  checked?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked = false, onChange }: CheckboxProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
