import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./problem.js";

export interface Latest<Output> {
  /** The newest answer, which stays while the next is computed. */
  output?: Output;
  error?: string;
  /** Whether the answer is to an older input. */
  stale: boolean;
}

/** Computes one input at a time and passes over those that arrive meanwhile, so that dragging builds no queue. */
export function useLatest<Input, Output>(input: Input, compute: (input: Input) => Promise<Output>): Latest<Output> {
  const [answer, setAnswer] = useState<{ input: Input; output?: Output; error?: string }>();
  const queue = useRef({ running: false, input });

  useLayoutEffect(() => {
    queue.current.input = input;
    if (!queue.current.running) void drain();

    async function drain(): Promise<void> {
      queue.current.running = true;
      let taken: Input;
      do {
        const next = queue.current.input;
        taken = next;
        await compute(next).then(
          (output) => setAnswer({ input: next, output }),
          (error) => setAnswer((old) => ({ input: next, output: old?.output, error: messageOf(error) })),
        );
      } while (taken !== queue.current.input);
      queue.current.running = false;
    }
  }, [input, compute]);

  return { output: answer?.output, error: answer?.error, stale: !answer || answer.input !== input };
}
