import { customFamily } from "@shrinkfit/solvers";
import type { Response } from "@shrinkfit/solvers/internal";

// The kink is rounded over this share of the target's typical distance from its median.
const WIDTH = 0.3;

const median = (values: Float64Array): number => values.toSorted()[values.length >> 1];

/**
 * The response under a loss that suits conjugate gradients. A loss with a kink takes them too many steps, so the stages
 * that only choose terms use a hyperbola with the same two slopes.
 */
export function withSmoothLoss(response: Response): Response {
  const { family, y } = response;
  if (family.traits.curved) return response;
  const middle = median(y);
  const distances = y.map((value) => Math.abs(value - middle));
  const width = WIDTH * (median(distances) || distances.reduce((a, b) => a + b) / y.length || 1);
  const [under, over] = family.rowTerms(Float64Array.of(1, -1), new Float64Array(2)).slope;
  const [tilt, steepness] = [(over + under) / 2, (over - under) / 2];
  const smooth = customFamily({
    loss: (target, eta) => tilt * (eta - target) + steepness * Math.hypot(eta - target, width),
    slope: (target, eta) => tilt + (steepness * (eta - target)) / Math.hypot(eta - target, width),
    // More than the true curvature, so that a step from far away does not overshoot.
    curvature: (target, eta) => steepness / Math.hypot(eta - target, width),
  });
  return { ...response, family: smooth };
}
