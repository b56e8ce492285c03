import type { ComponentType } from "preact";
import { Conditioning } from "../labs/conditioning/page.js";
import { Knots } from "../labs/knots/page.js";
import { Noise } from "../labs/noise/page.js";
import { Overfitting } from "../labs/overfitting/page.js";
import { Selection } from "../labs/selection/page.js";
import { Sparsity } from "../labs/sparsity/page.js";

export interface LabEntry {
  page: string;
  name: string;
  Page: ComponentType;
}

// None is imported lazily: a browser remembers an import that failed while it was offline, and never tries it again.
export const labs: LabEntry[] = [
  { page: "overfitting", name: "Overfitting", Page: Overfitting },
  { page: "sparsity", name: "Why L1 gives zeros", Page: Sparsity },
  { page: "noise", name: "Noise", Page: Noise },
  { page: "conditioning", name: "Conditioning", Page: Conditioning },
  { page: "selection", name: "Selecting features", Page: Selection },
  { page: "knots", name: "Many knots", Page: Knots },
];
