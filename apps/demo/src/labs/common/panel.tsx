import { formatNumber } from "@shrinkfit/plots";
import { minIndex } from "d3-array";
import type { VNode } from "preact";
import { Segments, Slider } from "../../ui/fields.js";
import type { Control, Controls, Values } from "./controls.js";

interface FieldProps {
  control: Control;
  value: number | string;
  onChange(value: number | string): void;
}

function Field({ control, value, onChange }: FieldProps): VNode | null {
  if (control.kind === "hidden") return null;
  if (control.kind === "choice") {
    return <Segments label={control.label} options={control.options} value={String(value)} onChange={onChange} />;
  }
  const { label, stops } = control;
  return (
    <Slider
      label={label}
      text={formatNumber(Number(value))}
      position={minIndex(stops, (stop) => Math.abs(stop - Number(value)))}
      min={0}
      max={stops.length - 1}
      step={1}
      onInput={(position) => onChange(stops[position])}
    />
  );
}

interface PanelProps {
  controls: Controls;
  values: Values<Controls>;
  onChange(changes: Values<Controls>): void;
  onReset(): void;
}

export function Panel({ controls, values, onChange, onReset }: PanelProps): VNode {
  const shown = Object.entries(controls).filter(
    ([, control]) => control.kind !== "hidden" && (!control.when || values[control.when[0]] === control.when[1]),
  );
  return (
    <section class="card panel docked" aria-label="Controls">
      {shown.map(([name, control]) => (
        <Field key={name} control={control} value={values[name]} onChange={(value) => onChange({ [name]: value })} />
      ))}
      <button type="button" class="button" onClick={onReset}>
        Reset
      </button>
    </section>
  );
}
