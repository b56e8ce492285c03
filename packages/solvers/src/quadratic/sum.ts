import { blend, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { Entries, Quadratic } from "./quadratic.js";

/** Makes the quadratics first + weight·second, for working sets of up to `size`. */
export function quadraticAdder(
  space: Workspace,
  size: number,
): (first: Quadratic, second: Quadratic, weight: number, count: number) => Quadratic {
  const curvatures = space.scratch(size);
  const image = space.scratch(size);
  return (first, second, weight, count) => {
    zero(curvatures, count);
    blend(curvatures, 1, first.curvatures, 1, count);
    blend(curvatures, 1, second.curvatures, weight, count);
    const one = first.entries;
    const other = second.entries;
    const entries: Entries | undefined = one &&
      other && {
        version: one.version + other.version,
        weight,
        addRow(a, positions, length, scale, out, start) {
          one.addRow(a, positions, length, scale, out, start);
          other.addRow(a, positions, length, scale * weight, out, start);
        },
      };
    return {
      curvatures,
      entries,
      slope: (a) => first.slope(a) + weight * second.slope(a),
      move(a, delta) {
        first.move(a, delta);
        second.move(a, delta);
      },
      multiply(positions, length, v, out) {
        first.multiply(positions, length, v, out);
        second.multiply(positions, length, v, image);
        blend(out, 1, image, weight, count);
      },
      shift: (moved) => first.shift(moved),
      settle: (values) => first.settle?.(values),
    };
  };
}
