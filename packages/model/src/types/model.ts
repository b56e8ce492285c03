export type { Model, Residuals } from "@shrinkfit/predict";
