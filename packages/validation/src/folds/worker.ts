// The build bundles this file, and all that it imports, into the text that a fold worker runs.
import { noticeOf } from "@shrinkfit/core";
import { counter } from "./in-turn.js";
import { runTask, taskCount } from "./job.js";
import { type Answer, fromPortable, type PortableJob } from "./portable.js";

export function receive(portable: PortableJob, reply: (answer: Answer) => void): void {
  const { id, next } = portable;
  const job = fromPortable(portable);
  const claim = counter(taskCount(job), next);
  for (let task = claim(); task !== undefined; task = claim()) {
    try {
      reply({ id, task, result: runTask(job, task) });
    } catch (error) {
      reply({ id, task, error: error as Error, notice: noticeOf(error) });
    }
  }
}
