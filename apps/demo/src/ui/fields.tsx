import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { useGesture } from "./gesture.js";

/** A value, and its name on the page. */
export type Option<Value extends string> = readonly [value: Value, label: string];

interface ChoiceProps<Value extends string> {
  label: string;
  /** Shown on hovering. */
  hint?: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({ label, hint, value, options, onChange }: ChoiceProps<Value>): VNode {
  const id = useId();
  return (
    <div class="field" title={hint}>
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
  // A browser moves the thumb as soon as a finger lands. That move is held back until it proves to be no scroll.
  const held = useRef<number | undefined>(undefined);
  const gesture = useGesture({ onTap: () => held.current !== undefined && onInput(held.current) });

  function follow(input: HTMLInputElement): void {
    held.current = gesture.mayScroll() ? input.valueAsNumber : undefined;
    if (held.current === undefined) onInput(input.valueAsNumber);
    else input.valueAsNumber = position;
  }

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
        onInput={(event) => follow(event.currentTarget)}
        {...gesture.handlers}
        onPointerDownCapture={() => {
          held.current = undefined;
        }}
      />
    </div>
  );
}

interface TextProps {
  label: string;
  placeholder?: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
}

const TYPING_MILLISECONDS = 500;

/** Reports what is typed after a pause, on Enter, or on leaving the field. Its text is never changed under the typist. */
export function TextField({ label, placeholder, hint, value, onChange }: TextProps): VNode {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  const reported = useRef(value);
  const latest = useRef(onChange);
  latest.current = onChange;

  function report(): void {
    if (draft === undefined || draft === reported.current) return;
    reported.current = draft;
    latest.current(draft);
  }
  useEffect(() => {
    const timer = setTimeout(report, TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder={placeholder}
        value={draft ?? value}
        onInput={(event) => {
          if (draft === undefined) reported.current = value;
          setDraft(event.currentTarget.value);
        }}
        onKeyDown={({ key }) => key === "Enter" && report()}
        onBlur={() => {
          report();
          setDraft(undefined);
        }}
      />
    </div>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  checked?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, hint, checked = false, onChange }: CheckboxProps): VNode {
  return (
    <label class="check" title={hint}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Search({ label, value, onChange }: TextProps): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface FilePickerProps {
  /** The class of the label, which the input covers unseen. */
  look?: string;
  onFile(file: File): void;
  children: ComponentChildren;
}

export function FilePicker({ look = "button", onFile, children }: FilePickerProps): VNode {
  return (
    <label class={`picker ${look}`}>
      {children}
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
