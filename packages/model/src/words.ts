export { counted } from "@shrinkfit/core";

export function rounded(value: number): string {
  return String(Number(value.toPrecision(4)));
}
