import { type Message, word } from "./message.js";

/** A note, a warning or an error, as plain data that survives JSON and workers. */
export interface Notice {
  /** A note says what was done to the data. A warning is a reason to doubt the result. */
  readonly level: "note" | "warning" | "error";
  /** What happened, such as `no-such-column`. A code stays the same when its sentence changes. */
  readonly code: string;
  readonly message: Message;
}

/** What bad input throws. Its `message` is `parts` in the library's words. */
export interface Failure extends Error {
  readonly code: string;
  readonly parts: Message;
}

const asMessage = (message: Message | string): Message => (typeof message === "string" ? [message] : message);

/** Says what was done that the user may not expect. */
export function note(code: string, message: Message | string): Notice {
  return { level: "note", code, message: asMessage(message) };
}

/** Gives a reason to doubt a result. */
export function warning(code: string, message: Message | string): Notice {
  return { level: "warning", code, message: asMessage(message) };
}

/** An error with a code and subjects, to be thrown. */
export function failure(code: string, message: Message | string, Kind: new (text: string) => Error = Error): Failure {
  const parts = asMessage(message);
  return Object.assign(new Kind(word(parts)), { code, parts });
}

/** Whatever was thrown, as data. Cloning an error drops its code, so this is what a worker posts. */
export function noticeOf(error: unknown): Notice {
  const { code, parts, message } = Object(error) as Partial<Failure>;
  return {
    level: "error",
    code: typeof code === "string" ? code : "failed",
    message: parts ?? [message ?? `${error}`],
  };
}

/** The notices of one level, in the library's words. */
export function sentences(notices: readonly Notice[], level: Notice["level"]): string[] {
  return notices.filter((notice) => notice.level === level).map(({ message }) => word(message));
}
