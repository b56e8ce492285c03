import type { ModelOptions } from "@shrinkfit/model";
import type { ReadOptions } from "@shrinkfit/tables";

export type Reading = Pick<
  ReadOptions,
  "separator" | "header" | "skip" | "sheet" | "decimal" | "dateOrder" | "categorical"
>;

/** A file and how to read it. */
export interface Source {
  file: File;
  reading: Reading;
  /** Where an example's data comes from. */
  credit?: string;
}

/** What the user has chosen. What is left to its default is absent, so that the recipes stay short. */
export type Choices = Partial<
  Pick<ModelOptions, "target" | "family" | "interactions" | "logTarget" | "drop" | "keep">
> & {
  penalty?: Extract<ModelOptions["penalty"], string>;
  l1Ratio?: number;
  degree?: number;
};

export interface Request {
  source: Source;
  choices: Choices;
}

export type Treatment = "automatic" | "feature" | "category" | "left out";

export function treatmentOf({ source, choices }: Request, column: string): Treatment {
  if (choices.drop?.includes(column)) return "left out";
  if (source.reading.categorical?.includes(column)) return "category";
  return choices.keep?.includes(column) ? "feature" : "automatic";
}

export function treat(request: Request, column: string, treatment: Treatment): Request {
  function listed(names: readonly string[] = [], member: boolean): string[] | undefined {
    const next = [...names.filter((name) => name !== column), ...(member ? [column] : [])];
    return next.length > 0 ? next : undefined;
  }
  const { source, choices } = request;
  const categorical = listed(source.reading.categorical, treatment === "category");
  // A new source is read again, which only a change of type calls for.
  const retyped = categorical?.length !== source.reading.categorical?.length;
  return {
    source: retyped ? { ...source, reading: { ...source.reading, categorical } } : source,
    choices: {
      ...choices,
      drop: listed(choices.drop, treatment === "left out"),
      keep: listed(choices.keep, treatment === "feature"),
    },
  };
}

/** A family that suited the last target need not suit this one, and a target cannot also be left out. */
export function retarget(request: Request, target: string): Request {
  const { source, choices } = treat(request, target, "automatic");
  return { source, choices: { ...choices, target, family: undefined, logTarget: undefined } };
}
