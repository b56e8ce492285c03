// The built-in families. The package's exports, the model's options and the command's flags follow from these lines.
export { binomial } from "./binomial.js";
export { cox } from "./cox.js";
export { gamma } from "./gamma.js";
export { gaussian } from "./gaussian.js";
export { huber } from "./huber.js";
export { multinomial } from "./multinomial.js";
export { negativeBinomial } from "./negative-binomial.js";
export { poisson } from "./poisson.js";
export { quantile } from "./quantile.js";
export { tweedie } from "./tweedie.js";
