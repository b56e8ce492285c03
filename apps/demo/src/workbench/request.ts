import type { ModelOptions } from "@shrinkfit/model";
import type { ReadOptions } from "@shrinkfit/tables";
import { MODEL_OPTIONS } from "./declarations.js";

/** Values by the name of their option. What is left to its default is absent, so that the recipes stay short. */
export type Choices = Readonly<Record<string, unknown>>;

/** A file and how to read it. */
export interface Source {
  /** Tells one opened file from another, in the page and in its workers. */
  id: number;
  file: File;
  reading: Choices;
  /** Where an example's data comes from. */
  credit?: string;
}

/** All that the user has asked for. */
export interface Request {
  source: Source;
  choices: Choices;
}

let opened = 0;

/** Takes a copy, since a browser refuses to read a file again once it has been saved anew. */
export async function openSource(file: File, credit?: string): Promise<Source> {
  const bytes = await new Response(file.stream()).blob();
  return { id: opened++, file: new File([bytes], file.name), reading: {}, credit };
}

/** Equal for equal requests, whatever the order in which their choices were made. */
export function keyOf({ id, reading }: Source, choices: Choices = {}): string {
  return JSON.stringify([id, given(reading).sort(), given(choices).sort()]);
}

export function given(choices: Choices): [option: string, value: unknown][] {
  return Object.entries(choices).filter(([, value]) => value !== undefined);
}

/** The choices as the libraries take them. A column's type is a matter of reading, and of the model if it declares so. */
export function libraryOptions({ source, choices }: Request): { reading: ReadOptions; options: ModelOptions } {
  const { categorical, numeric } = choices;
  const options = given(choices).filter(([option]) => option in MODEL_OPTIONS);
  return {
    reading: Object.fromEntries(given({ ...source.reading, categorical, numeric })),
    options: Object.fromEntries(options) as unknown as ModelOptions,
  };
}
