import { gram, type Matrix } from "@shrinkfit/linalg";
import { symmetricEigen } from "@shrinkfit/linalg/spectral";
import type { Point } from "@shrinkfit/plots";
import { type Bowl, point } from "./geometry.js";

/** The shape of the ridge objective of two columns, for drawing its contours. */
export function bowl(x: Matrix, centre: Point, lambda = 0): Bowl {
  const { values, vectors } = symmetricEigen(gram(x));
  return {
    centre,
    curvatures: [values[0] / x.rows + lambda, values[1] / x.rows + lambda],
    axis: point(vectors.values),
  };
}
