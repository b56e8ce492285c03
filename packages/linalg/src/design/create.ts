import type { Matrix } from "../matrix.js";
import type { Workspace } from "../wasm/workspace.js";
import { BinnedDesign } from "./binned.js";
import { DenseDesign } from "./dense.js";
import type { Design, DesignOptions } from "./design.js";
import { SparseDesign } from "./sparse.js";

/** Copies x into a workspace, measuring and scaling its columns on the way. It refuses entries that are not finite. */
export function createDesign(space: Workspace, x: Matrix, options: DesignOptions): Design {
  if (x.kind === "binned") return new BinnedDesign(space, x, options);
  return x.kind === "dense" ? new DenseDesign(space, x, options) : new SparseDesign(space, x, options);
}
