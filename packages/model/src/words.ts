/** Such as "1 row" and "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // toLocaleString would load the locale data, which takes longer than a small fit.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

export function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}
