/** The mean length of a Gregorian year, in days. */
export const YEAR = 365.2425;

/**
 * Each part of a date is its place in a cycle: scale × ((days + shift) mod period), with the days counted from 1970.
 * That needs no calendar, so every export computes the same.
 */
export const DATE_PARTS = {
  /** From 0 up to 24, with the minutes as a fraction. */
  hour: { shift: 0, period: 1, scale: 24, whole: false },
  /** 0 for Monday to 6 for Sunday. */
  weekday: { shift: 3, period: 7, scale: 1, whole: true },
  /** The days since New Year, from 0 up to 365.2425. It is within a day or so of the calendar's count. */
  dayOfYear: { shift: 0, period: YEAR, scale: 1, whole: false },
} as const;

/** A place in the day, the week or the year. */
export type DatePart = keyof typeof DATE_PARTS;

/** A part of a date that is given in days since 1970. */
export function datePart(part: DatePart, days: number): number {
  const { shift, period, scale, whole } = DATE_PARTS[part];
  const shifted = (whole ? Math.floor(days) : days) + shift;
  return scale * (shifted - period * Math.floor(shifted / period));
}
