export { fitModelStream } from "./fit.js";
export { checkSameColumns, type Shard } from "./shard.js";
export { absorbShard, emptySums, mergeSums, type Runner, type Task } from "./tasks.js";
