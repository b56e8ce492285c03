// The build bundles this file, and all that it imports, into the text that a fold worker runs.
import { runFold } from "./fold.js";
import { counter } from "./in-turn.js";
import { type Answer, fromPortable, type PortableJob } from "./portable.js";

export function receive(portable: PortableJob, reply: (answer: Answer) => void): void {
  const { id, folds, next } = portable;
  const job = fromPortable(portable);
  const claim = counter(folds.length, next);
  for (let fold = claim(); fold !== undefined; fold = claim()) {
    try {
      reply({ id, fold, result: runFold(job, fold) });
    } catch (error) {
      reply({ id, fold, error: error as Error });
    }
  }
}
