/** The address of every view of every lab. */
export const VIEWS = [
  "overfitting",
  "overfitting?view=boundary",
  "sparsity",
  "noise",
  "conditioning",
  "selection",
  "selection?view=recover",
  "knots",
];
