import type { ComponentType } from "preact";
import { lazy } from "preact/compat";

export interface LabEntry {
  page: string;
  name: string;
  Page: ComponentType;
}

export const labs: LabEntry[] = [
  { page: "overfitting", name: "Overfitting", Page: lazy(() => import("../labs/overfitting/page.js")) },
  { page: "sparsity", name: "Why L1 gives zeros", Page: lazy(() => import("../labs/sparsity/page.js")) },
  { page: "noise", name: "Noise", Page: lazy(() => import("../labs/noise/page.js")) },
  { page: "conditioning", name: "Conditioning", Page: lazy(() => import("../labs/conditioning/page.js")) },
  { page: "selection", name: "Selecting features", Page: lazy(() => import("../labs/selection/page.js")) },
];
