import type { Point } from "@shrinkfit/plots";

export function point([x, y]: Iterable<number>): Point {
  return { x, y };
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function evenly(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, k) => from + ((to - from) * k) / (count - 1));
}

/** The middles of `count` equal cells of [−1, 1]. */
export function cellCentres(count: number): number[] {
  return evenly(-1 + 1 / count, 1 - 1 / count, count);
}

/** A quadratic bowl in the plane: its lowest point, its curvatures, and the direction of the first. */
export interface Bowl {
  centre: Point;
  curvatures: [number, number];
  axis: Point;
}

/** The ellipse on which the bowl stands `height` above its lowest point. */
export function contour({ centre, curvatures, axis }: Bowl, height: number): Point[] {
  const [first, second] = curvatures.map((curvature) => Math.sqrt((2 * height) / curvature));
  return evenly(0, 2 * Math.PI, 97).map((angle) => {
    const [along, across] = [first * Math.cos(angle), second * Math.sin(angle)];
    return { x: centre.x + along * axis.x - across * axis.y, y: centre.y + along * axis.y + across * axis.x };
  });
}

/** How far the bowl stands above its lowest point. */
export function heightAt({ centre, curvatures, axis }: Bowl, at: Point): number {
  const [dx, dy] = [at.x - centre.x, at.y - centre.y];
  const [along, across] = [dx * axis.x + dy * axis.y, dy * axis.x - dx * axis.y];
  return (curvatures[0] * along ** 2 + curvatures[1] * across ** 2) / 2;
}
