import { type Notice, noticeOf } from "@shrinkfit/core";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Latest<Output> {
  /** The newest answer, which stays while the next is computed. */
  output?: Output;
  error?: Notice;
  /** Whether the answer is to an older input. */
  stale: boolean;
  /** Computes the same input again. */
  retry(): void;
}

/** Computes one input at a time and passes over those that arrive meanwhile, so that dragging builds no queue. */
export function useLatest<Input, Output>(input: Input, compute: (input: Input) => Promise<Output>): Latest<Output> {
  const [answer, setAnswer] = useState<{ input: Input; output?: Output; error?: Notice }>();
  const queue = useRef({ running: false, input, compute });

  async function drain(): Promise<void> {
    if (queue.current.running) return;
    queue.current.running = true;
    let taken: Input;
    do {
      const next = queue.current.input;
      taken = next;
      await queue.current.compute(next).then(
        (output) => setAnswer({ input: next, output }),
        (error) => setAnswer((old) => ({ input: next, output: old?.output, error: noticeOf(error) })),
      );
    } while (taken !== queue.current.input);
    queue.current.running = false;
  }

  useLayoutEffect(() => {
    Object.assign(queue.current, { input, compute });
    void drain();
  }, [input]);

  return { output: answer?.output, error: answer?.error, stale: !answer || answer.input !== input, retry: drain };
}
