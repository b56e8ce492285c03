export { DATE_PARTS, type DatePart, datePart, YEAR } from "./primitives/date-part.js";
export { type Axis, BASES, type Basis, mapping, norm, recurrence } from "./primitives/polynomial.js";
export { weighWords, wordsOf } from "./primitives/words.js";
