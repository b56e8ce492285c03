import type { NumberReading } from "@shrinkfit/cells";
import { UNWRITTEN_UNITS } from "./classify.js";
import type { Tally } from "./tally.js";

const UNWRITTEN: readonly string[] = Object.values(UNWRITTEN_UNITS);
/** `12k` beside 900 is twelve thousand. */
const MULTIPLIER = /^(k|m|mm|mn|b|bn|mio|mil|mrd|thousand|million|billion|lakhs?|cr|crores?)\.?$/i;

/** Whether a measure in this unit is a number under the reading. Times, true and false always are. */
export function fitsUnit(unit: string, reading: NumberReading): boolean {
  return unit === reading.unit || UNWRITTEN.includes(unit);
}

/** The one unit that is written in a column, if there is just one. */
export function writtenUnit({ units, numbers }: Tally): string | undefined {
  const [unit, other] = Object.keys(units).filter((name) => !UNWRITTEN.includes(name));
  return other || (numbers > 0 && MULTIPLIER.test(unit)) ? undefined : unit;
}

/** Whether a column's measures are numbers: they have one unit, which any bare numbers can be taken to share. */
export function hasOneUnit(tally: Tally): boolean {
  const [unit, other] = Object.keys(tally.units);
  if (unit === undefined || other !== undefined || unit === UNWRITTEN_UNITS.truth) return false;
  return UNWRITTEN.includes(unit)
    ? tally.numbers === 0
    : writtenUnit(tally) !== undefined && tally.measures >= tally.numbers;
}
