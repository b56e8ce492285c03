import { type Matrix, range, selectRows } from "@shrinkfit/linalg/internal";
import { seededRandom } from "../random.js";

/** At most `count` rows: one at random from each of so many equal stretches. */
export function sampleOf(x: Matrix, count: number): { chosen: Int32Array; x: Matrix } {
  if (x.rows <= count) return { chosen: range(x.rows), x };
  const { uniform } = seededRandom(1);
  const start = (k: number): number => Math.floor((k * x.rows) / count);
  const chosen = range(count).map((k) => start(k) + Math.floor(uniform() * (start(k + 1) - start(k))));
  return { chosen, x: selectRows(x, chosen) };
}
