import { type Notice, noticeOf } from "@shrinkfit/core";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Example, examples, loadExample } from "./examples.js";
import { openSource, type Request } from "./request.js";

export interface Opening {
  request?: Request;
  /** Whether a file or an example is on its way. */
  opening: boolean;
  problem?: { title: string; notice: Notice; retry(): void };
  open(from: File | Example): void;
  setRequest(request: Request): void;
}

/** What the user has asked for, starting with the first example. */
export function useRequest(): Opening {
  const [state, setState] = useState<Pick<Opening, "request" | "opening" | "problem">>({ opening: true });
  // An example that is slow to arrive must not replace a file that was opened meanwhile.
  const wanted = useRef<Example | File | undefined>(undefined);

  const open = useCallback(async function open(from: File | Example): Promise<void> {
    wanted.current = from;
    setState(({ request }) => ({ request, opening: true }));
    try {
      const request = from instanceof File ? { source: await openSource(from), choices: {} } : await loadExample(from);
      if (wanted.current === from) setState({ request, opening: false });
    } catch (error) {
      const problem = { title: `${from.name} could not be opened`, notice: noticeOf(error), retry: () => open(from) };
      if (wanted.current === from) setState(({ request }) => ({ request, opening: false, problem }));
    }
  }, []);
  const setRequest = useCallback((request: Request) => setState(({ opening }) => ({ request, opening })), []);
  useEffect(() => void open(examples[0]), [open]);

  return { ...state, open, setRequest };
}
