import { list, type Message, type Notice, note } from "@shrinkfit/core";

/** One note for all these columns, or none if there is none. */
export function noteOn(
  columns: readonly { state: { name: string } }[],
  code: string,
  say: (names: Message) => Message,
): Notice[] {
  return columns.length > 0 ? [note(code, say(list(columns.map(({ state }) => ({ column: state.name })))))] : [];
}
