export type { DescentOptions, Iterate } from "./descend.js";
export { fista, type GradientMethod, gradientDescent, ista, subgradientDescent } from "./methods.js";
