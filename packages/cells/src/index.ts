export { MILLISECONDS_PER_DAY, parseClock, parseDate, writeDate } from "./dates.js";
export { parseNumber, splitUnit } from "./numbers.js";
export { plainCell } from "./plain.js";
export { cellText, labelReader, numberReader } from "./read.js";
export type { DateOrder, DateReading, DecimalMark, NumberReading, Reading, TextReading } from "./reading.js";
export { labelKey, missingNumbers, missingTest, narrow, PLACEHOLDER, tidy } from "./text.js";
