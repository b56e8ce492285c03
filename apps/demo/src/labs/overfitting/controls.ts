import type { Point } from "@shrinkfit/plots";
import { type Controls, choice, decades, linear, listed, sample, type Values } from "../common/controls.js";

export const controls = {
  view: choice("View", ["curve", "Curve"], ["boundary", "2D boundary"]),
  degree: linear("Degree", 10, [1, 12, 1]),
  lambda: listed("Strength λ", 0.0001, decades(-6, 1, 6)),
  penalty: choice("Penalty", ["ridge", "Ridge"], ["lasso", "Lasso"], ["elastic", "Elastic net"]),
  basis: choice("Basis", ["legendre", "Legendre"], ["monomial", "Monomials"]),
  powers: { ...choice("Penalize", ["all", "Every power"], ["odd", "Odd powers only"]), when: ["view", "curve"] },
  target: { ...choice("True function", ["wave", "Lopsided"], ["even", "Symmetric"]), when: ["view", "curve"] },
  noise: linear("Noise", 0.3, [0, 0.6, 0.02]),
  sample,
  moved: { kind: "hidden", initial: "" as string },
} satisfies Controls;

export type Settings = Values<typeof controls>;

/** The points that were dragged, by position. In the URL, each is `position_x_y`, and `*` joins them. */
export function readMoves(moved: string): Map<number, Point> {
  const triples = moved.split("*").map((move) => move.split("_").map(Number));
  const sound = triples.filter(([, x, y]) => Math.abs(x) <= 1 && Math.abs(y) <= 10);
  return new Map(sound.map(([position, x, y]) => [position, { x, y }]));
}

export function addMove(moved: string, position: number, to: Point): string {
  const moves = readMoves(moved).set(position, to);
  return Array.from(moves, ([k, { x, y }]) => `${k}_${x.toFixed(3)}_${y.toFixed(3)}`).join("*");
}

export function applyMoves(points: readonly Point[], moved: string): Point[] {
  const moves = readMoves(moved);
  return points.map((point, position) => moves.get(position) ?? point);
}
