export { classTable } from "./classes.js";
export { equationTable, inferenceTable, powersTable } from "./coefficients.js";
export { Card, Notices, TableCard, type TextTable, type Tile, Tiles } from "./components.js";
export { droppedTable } from "./features.js";
export { summaryTiles } from "./summary.js";
