export {
  type ConditionNumbers,
  conditionNumber,
  conditionNumbers,
  type Perturbation,
  perturbationBound,
  solve,
} from "./condition.js";
export { denseProduct, scaleColumns } from "./dense.js";
export { checkOrder, MAX_ORDER, type Spectrum, symmetricEigen, TooLargeError, toMlMatrix } from "./ml-matrix.js";
export { rank, type SingularDecomposition, singularDecomposition, singularValues } from "./singular.js";
