export { formatNumber, formatPercent, measureName, shorten } from "./format.js";
export { choicesTable, columnsTable, searchTable } from "./panels/choices.js";
export type { Cell, TextTable } from "./panels/components.js";
export { diagnosticTables } from "./panels/diagnostics.js";
export { droppedTable } from "./panels/features.js";
