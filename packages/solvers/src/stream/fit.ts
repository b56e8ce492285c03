import { checkOptionNames, failure } from "@shrinkfit/core";
import { describeFamily, hasClasses } from "../families/resolve.js";
import { PATH_OPTIONS, pathRequest, SINGLE_OPTIONS, singleRequest } from "../fit.js";
import type { FitOptions, Label, PathOptions, SingleOptions } from "../options.js";
import type { PathRequest } from "../path/request.js";
import { solvePaths } from "../path/run.js";
import { checkSettings, checkThreads, type Settings } from "../problem/settings.js";
import { type FitFor, type Path, type PathData, toFit, toPath } from "../results.js";
import { revived } from "./parts.js";
import { checkStreamable, NewtonRounds } from "./rounds.js";
import { ChunkReader, type ChunkSource, codingOf, countLabels } from "./source.js";
import { summarizeChunks } from "./summarize.js";
import { Summary } from "./summary.js";

/** The options of a fit in memory, less those that come with each chunk. */
export type Streamed<Options> = Omit<Options, "weights" | "offset">;

export function checkStreamedNames(owner: string, options: object, known: readonly string[]): void {
  checkOptionNames(
    owner,
    options,
    known.filter((name) => name !== "weights" && name !== "offset"),
  );
}

async function solve(
  source: ChunkSource | Summary,
  options: Streamed<FitOptions>,
  requestFor: (settings: Settings) => PathRequest,
): Promise<PathData> {
  if (source instanceof Summary) {
    if (!describeFamily(options.family).traits.quadratic) {
      throw failure(
        "bad-option",
        "a Summary serves only the gaussian family; give the other families the chunks themselves",
        TypeError,
      );
    }
    if (source.moments.weight === 0)
      throw failure("bad-option", "the summary has no rows with a weight above 0", RangeError);
    const settings = checkSettings(options, source.features);
    return solvePaths(source.moments, settings, requestFor(settings))[0];
  }
  const reader = new ChunkReader(source, options.signal);
  const counts = new Map<Label, number>();
  if (hasClasses(options.family)) await reader.each(({ y }) => countLabels(counts, y));
  const data = await summarizeChunks(reader, codingOf(options.family, counts), checkThreads(options.threads));
  const moments = revived(data.parts[0].moments);
  const settings = checkSettings(options, moments.columns - moments.targets);
  const request = requestFor(settings);
  if (data.family.quadratic) return solvePaths(moments, settings, request)[0];
  checkStreamable(data.family, settings, request);
  return new NewtonRounds(data, { heldOut: -1, moments, settings }).fitAll(request);
}

/** `fit` for rows that come in chunks. A gaussian fit takes one pass, or none from a `Summary`. */
export async function fitStream<const Options extends Streamed<SingleOptions>>(
  source: ChunkSource | Summary,
  options: Options,
): Promise<FitFor<Options>> {
  checkStreamedNames("fitStream", options ?? {}, SINGLE_OPTIONS);
  const path = await solve(source, options ?? {}, (settings) => singleRequest(options ?? {}, settings));
  return toFit(path, path.solutions[0]) as FitFor<Options>;
}

/** `fitPath` for rows that come in chunks. Every λ is solved in the same passes. */
export async function fitPathStream<const Options extends Streamed<PathOptions> = Record<never, never>>(
  source: ChunkSource | Summary,
  options?: Options,
): Promise<Path<FitFor<Options>>> {
  checkStreamedNames("fitPathStream", options ?? {}, PATH_OPTIONS);
  return toPath(await solve(source, options ?? {}, (settings) => pathRequest(options ?? {}, settings)));
}
