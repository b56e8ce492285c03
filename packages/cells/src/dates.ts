export const MILLISECONDS_PER_DAY = 86_400_000;

/** Days since 1970 if the day comes first, and if the month does. NaN where that order gives no date. */
export type WrittenDate = [dayFirst: number, monthFirst: number];

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|(?:UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?)$/i;

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Two-digit years are those from 1930 to 2029, as in Excel. */
function daysOf(year: string, month: number, day: number): number {
  const fullYear = Number(year) + (year.length > 2 ? 0 : Number(year) < 30 ? 2000 : 1900);
  const date = new Date(Date.UTC(fullYear, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCFullYear() === fullYear;
  return exists ? date.getTime() / MILLISECONDS_PER_DAY : Number.NaN;
}

function parseDay(text: string): WrittenDate | undefined {
  const both = (days: number): WrittenDate => [days, days];
  let parts = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text) ?? /^(19\d\d|20\d\d)(-)(\d\d)$/.exec(text);
  if (parts) return both(daysOf(parts[1], Number(parts[3]), Number(parts[4] ?? 1)));
  // A short year needs slashes or padding, or else version 1.2.10 would be a date.
  parts =
    /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/.exec(text) ??
    /^(\d\d?)(\/)(\d\d?)\/(\d\d)$/.exec(text) ??
    /^(\d\d)([-.])(\d\d)\2(\d\d)$/.exec(text);
  if (parts) {
    const [first, second] = [Number(parts[1]), Number(parts[3])];
    return [daysOf(parts[4], second, first), daysOf(parts[4], first, second)];
  }
  parts = /^(\d\d?)\.?[- ]?([a-z]{3,9})\.?,?[- ]?(\d{4}|\d\d)$/i.exec(text);
  if (parts) return both(daysOf(parts[3], monthNumber(parts[2]), Number(parts[1])));
  parts = /^([a-z]{3,9})\.? (?:(\d\d?),? )?(\d{4})$/i.exec(text);
  return parts ? both(daysOf(parts[3], monthNumber(parts[1]), Number(parts[2] ?? 1))) : undefined;
}

/** Milliseconds from midnight UTC. */
function parseTime([
  ,
  hours,
  minutes,
  seconds = "0",
  half,
  sign,
  zoneHours = "0",
  zoneMinutes = "0",
]: string[]): number {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  const second = Number(seconds.replace(",", "."));
  if (hour > 24 || Number(minutes) > 59 || second >= 61) return Number.NaN;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hour * 60 + Number(minutes) - zone) * 60 + second) * 1000;
}

/** Reads ISO 8601, `31/01/2024`, `1/31/24 2:30 PM`, `31-Jan-24` and the like. A time is UTC unless it says otherwise. */
export function parseDate(cell: string): WrittenDate | undefined {
  const time = TIME.exec(cell);
  const days = parseDay(time ? cell.slice(0, time.index) : cell);
  if (!days) return undefined;
  const clock = time ? parseTime(time) : 0;
  const values = days.map((day) => (day * MILLISECONDS_PER_DAY + clock) / MILLISECONDS_PER_DAY) as WrittenDate;
  return values.every(Number.isNaN) ? undefined : values;
}

/** Days since 1970 in ISO 8601, without the time at midnight. */
export function writeDate(days: number): string {
  return new Date(Math.round(days * MILLISECONDS_PER_DAY)).toISOString().replace("T00:00:00.000Z", "");
}

const CLOCK = /^(-?)(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])m)?$/i;

/** The seconds in a time of day or a duration: `14:30`, `2:30 PM`, `36:00:15.5` or `2 days 01:30:00`. */
export function parseClock(cell: string): number | undefined {
  const parts = CLOCK.exec(cell);
  if (!parts) return undefined;
  const [, sign, days = 0, hours, minutes, seconds = "0", half] = parts;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const total = ((Number(days) * 24 + hour) * 60 + Number(minutes)) * 60 + Number(seconds.replace(",", "."));
  return sign ? -total : total;
}
