export { classTable } from "./classes.js";
export { Card, Message, Notes, TableCard, type TextTable, type Tile, Tiles } from "./components.js";
export { droppedTable, equationTable } from "./features.js";
export { summaryTiles } from "./summary.js";
