import { type Message, type Notice, word } from "@shrinkfit/core";
import type { Progress } from "@shrinkfit/model";
import { wrapAnsi as wrap } from "fast-wrap-ansi";
import pico from "picocolors";
import { printable } from "./escape.js";
import { ask, launch, tell } from "./host.js";

/** Colours for standard output. They do nothing in a pipe or under NO_COLOR. */
export const paint = pico.createColors(launch.stdout.colors);
const paintNotes = pico.createColors(launch.stderr.colors);
const PROGRESS_INTERVAL_MS = 50;

const settings = { quiet: false, flags: new Map<string, string>() };
let reported = { stage: "", at: 0 };

/** `flags` gives the flag for each option of the libraries. */
export function configureTerminal(given: typeof settings): void {
  Object.assign(settings, given);
}

export function asFlag(option: string, value?: string): string {
  const flag = settings.flags.get(option);
  if (!flag) return word([{ option, value }]);
  if (value === "false") return flag.replace(/^--(no-)?/, "--no-");
  return value === undefined || value === "true" ? flag : `${flag} ${value}`;
}

/** A message of the libraries, with flags in place of their options. */
export function withFlags(message: Message): string {
  return word(message, { option: asFlag });
}

function sentencesWithFlags(notices: readonly Notice[], wanted: Notice["level"]): string[] {
  return notices.filter(({ level }) => level === wanted).map(({ message }) => withFlags(message));
}

/** A result whose `notes` and `warnings` name flags, for its JSON and its report. */
export function worded<Result extends { notices: readonly Notice[] }>(result: Result): Result {
  const warnings = "warnings" in result && { warnings: sentencesWithFlags(result.notices, "warning") };
  return { ...result, notes: sentencesWithFlags(result.notices, "note"), ...warnings };
}

export function print(text: string): Promise<void> {
  return ask({ kind: "stdout", text });
}

function say(label: string, message: string): void {
  const line = `${label} ${printable(message)}`;
  const { isTerminal, columns } = launch.stderr;
  tell({ kind: "stderr", text: `${isTerminal ? wrap(line, columns - 2).replaceAll("\n", "\n  ") : line}\n` });
}

/** Tells what was done to the data, on standard error. */
export function note(...messages: readonly string[]): void {
  if (!settings.quiet) for (const message of messages) say(paintNotes.dim("note:"), message);
}

function warn(...messages: readonly string[]): void {
  for (const message of messages) say(paintNotes.yellow("warning:"), message);
}

/** Tells the notices of one level. */
export function announce(notices: readonly Notice[], wanted: "note" | "warning"): void {
  (wanted === "note" ? note : warn)(...sentencesWithFlags(notices, wanted));
}

export function complain(message: Message): void {
  say(paintNotes.red("error:"), withFlags(message));
}

/** Shows on a terminal only. A `total` of 0 means that it is unknown. */
export function progress({ stage, done, total }: Progress): void {
  if (settings.quiet || !launch.stderr.isTerminal) return;
  const at = performance.now();
  if (stage === reported.stage && at - reported.at < PROGRESS_INTERVAL_MS) return;
  reported = { stage, at };
  const share = total > 0 ? ` ${Math.floor((100 * done) / total)}%` : "";
  tell({ kind: "progress", text: printable(stage) + share });
}
