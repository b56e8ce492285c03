/** What a message is about. Each interface has its own words for these: a flag, a control, an option. */
export type Subject =
  { readonly column: string } | { readonly row: number } | { readonly option: string; readonly value?: string };

/** A sentence whose subjects are still data. */
export type Message = readonly (string | Subject)[];

/** An interface's words for subjects. */
export interface Wording {
  column(name: string): string;
  row(number: number): string;
  option(name: string, value?: string): string;
}

/** A cell or name in a message: quoted, escaped and short. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 60 ? `${name.slice(0, 57)}…` : name);
}

const LIBRARY: Wording = {
  column: quote,
  row: (number) => `row ${number}`,
  option: (name, value) => (value === undefined ? `\`${name}\`` : `\`${name}: ${value}\``),
};

/**
 * Writes a message.
 *
 * @example
 * text`${{ column: "age" }} is empty in ${{ row: 12 }}; use ${{ option: "missing", value: "drop" }}`
 */
export function text(strings: TemplateStringsArray, ...values: (string | number | Subject | Message)[]): Message {
  return strings
    .flatMap((literal, i) => [literal, values[i] ?? ""].flat())
    .map((part) => (typeof part === "number" ? String(part) : part))
    .filter((part) => part !== "");
}

/** The first few items in a sentence: `"a", "b", "c" and 4 more`. */
export function list(items: readonly (string | Subject)[], most = 5): Message {
  const listed = items.slice(0, most).flatMap((item, i) => (i > 0 ? [", ", item] : [item]));
  return items.length > most ? [...listed, ` and ${items.length - most} more`] : listed;
}

/** A message in an interface's words; by default, in those of the library. */
export function word(message: Message, wording: Partial<Wording> = {}): string {
  const { column, row, option } = { ...LIBRARY, ...wording };
  const wordPart = (part: string | Subject): string => {
    if (typeof part === "string") return part;
    if ("column" in part) return column(part.column);
    return "row" in part ? row(part.row) : option(part.option, part.value);
  };
  return message.map(wordPart).join("");
}

/** Such as "1 row" and "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // toLocaleString would load the locale data, which takes longer than a small fit.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}
