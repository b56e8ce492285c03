import { quote } from "@shrinkfit/tables";

/** Such as "1 row" and "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // toLocaleString would load the locale data, which takes longer than a small fit.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** The first few names, quoted. */
export function listed(names: readonly string[], most = 6): string {
  const shown = names.slice(0, most).map(quote).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

export function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}
