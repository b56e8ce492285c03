export { formatNumber, formatPercent, shorten } from "./format.js";
export { measureMeaning, measureName } from "./measures.js";
export { choicesTable, columnsTable, searchTable } from "./panels/choices.js";
export { equationTable, inferenceTable, powersTable } from "./panels/coefficients.js";
export type { Cell, TextTable } from "./panels/components.js";
export { diagnosticTables } from "./panels/diagnostics.js";
export { droppedTable } from "./panels/features.js";
