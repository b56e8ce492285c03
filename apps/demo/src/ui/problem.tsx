import { failure, type Notice, type Wording, word } from "@shrinkfit/core";
import { createContext, type VNode } from "preact";
import { useContext, useEffect } from "preact/hooks";

/** The words that a page has for the subjects of a notice. */
export const PageWording = createContext<Partial<Wording>>({});

export function unreachable(what: string): Error {
  return failure("unreachable", `${what} could not be loaded. Check your connection, and try again.`);
}

/** The errors that are no fault of the data or the settings, and so may pass. */
const PASSING = new Map([
  ["unreachable", "The site cannot be reached"],
  ["worker-failed", "The work stopped"],
  ["cancelled", "The work stopped"],
]);

interface ProblemProps {
  title: string;
  notice: Notice;
  /** Offered for an error that may pass, and called when the connection returns. */
  onRetry?(): void;
}

export function Problem({ title, notice, onRetry }: ProblemProps): VNode {
  const retry = PASSING.has(notice.code) ? onRetry : undefined;
  useEffect(() => {
    const listening = new AbortController();
    if (retry) addEventListener("online", () => retry(), listening);
    return () => listening.abort();
  }, [retry]);

  return (
    <div class="problem" role="alert">
      <div>
        <b>{PASSING.get(notice.code) ?? title}</b>
        <p>{word(notice.message, useContext(PageWording))}</p>
      </div>
      {retry && (
        <button type="button" class="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}
