import type { Option } from "../../ui/fields.js";

interface Labelled {
  label: string;
  /** Shows the control only while another has this value. */
  when?: readonly [name: string, value: string];
}

/** A slider over a list of values. A URL may name any value between its ends. */
export interface NumberControl extends Labelled {
  kind: "number";
  initial: number;
  stops: number[];
  whole: boolean;
}

export interface ChoiceControl<Value extends string = string> extends Labelled {
  kind: "choice";
  initial: Value;
  options: readonly Option<Value>[];
}

/** State that is set by dragging on a figure. */
export interface HiddenControl {
  kind: "hidden";
  initial: string;
}

export type Control = NumberControl | ChoiceControl | HiddenControl;
export type Controls = Record<string, Control>;
export type Values<Set extends Controls> = { [Name in keyof Set]: Set[Name]["initial"] };

export function listed(label: string, initial: number, stops: number[]): NumberControl {
  return { kind: "number", label, initial, stops, whole: stops.every(Number.isInteger) };
}

export function steps(from: number, to: number, step: number): number[] {
  const count = Math.round((to - from) / step) + 1;
  return Array.from({ length: count }, (_, k) => Number((from + k * step).toFixed(6)));
}

export function linear(label: string, initial: number, range: Parameters<typeof steps>): NumberControl {
  return listed(label, initial, steps(...range));
}

/** Values from 10^from to 10^to, rounded to two digits. */
export function decades(from: number, to: number, perDecade: number): number[] {
  const count = Math.round((to - from) * perDecade) + 1;
  return Array.from({ length: count }, (_, k) => Number((10 ** (from + k / perDecade)).toPrecision(2)));
}

/** The first option is the initial one. */
export function choice<const Value extends string>(label: string, ...options: Option<Value>[]): ChoiceControl<Value> {
  return { kind: "choice", label, initial: options[0][0], options };
}

export const sample = linear("Random sample", 1, [1, 50, 1]);

function parse(control: Control, text: string | null): number | string {
  if (!text) return control.initial;
  if (control.kind === "hidden") return text;
  if (control.kind === "choice") return control.options.some(([value]) => value === text) ? text : control.initial;
  const value = Math.min(Math.max(Number(text), Math.min(...control.stops)), Math.max(...control.stops));
  if (Number.isNaN(value)) return control.initial;
  return control.whole ? Math.round(value) : value;
}

/** The values in a URL. One that makes no sense is replaced by the nearest that does, or by the initial one. */
export function fromQuery<Set extends Controls>(controls: Set, query: URLSearchParams): Values<Set> {
  const entries = Object.entries(controls).map(([name, control]) => [name, parse(control, query.get(name))]);
  return Object.fromEntries(entries);
}

export function toQuery<Set extends Controls>(controls: Set, values: Values<Set>): URLSearchParams {
  const changed = Object.entries(values).filter(([name, value]) => value !== controls[name].initial);
  return new URLSearchParams(changed.map(([name, value]) => [name, String(value)]));
}
