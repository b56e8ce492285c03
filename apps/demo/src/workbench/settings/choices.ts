import type { Owners } from "@shrinkfit/model/options";
import { least } from "d3-array";
import { MODEL_OPTIONS } from "../declarations.js";
import { type Choices, given } from "../request.js";

/** Whether an option goes with the chosen family and penalty. */
export function applies(option: string, choices: Choices): boolean {
  const owners = MODEL_OPTIONS[option]?.appliesTo;
  return !owners || owners.names.includes((choices[owners.option] ?? MODEL_OPTIONS[owners.option].default) as string);
}

/** Of the kinds that have an option, the one with the fewest other options of its own. */
function plainest({ names }: Owners): string | undefined {
  const declared = Object.values(MODEL_OPTIONS);
  return least(names, (name) => declared.filter(({ appliesTo }) => appliesTo?.names.includes(name)).length);
}

/**
 * Makes changes, and keeps the rest consistent with them: an option brings a family that has it, as an event does Cox,
 * and one that belonged to the last family or penalty lapses.
 */
export function choose(choices: Choices, changes: Choices): Choices {
  const asked: Record<string, unknown> = { ...choices, ...changes };
  for (const [option] of given(changes).filter(([name]) => !applies(name, asked))) {
    const owners = MODEL_OPTIONS[option].appliesTo as Owners;
    asked[owners.option] = plainest(owners);
  }
  return Object.fromEntries(given(asked).filter(([option]) => applies(option, asked)));
}
