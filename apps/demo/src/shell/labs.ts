import type { ComponentType } from "preact";
import { lazy } from "preact/compat";

export interface LabEntry {
  page: string;
  name: string;
  Page: ComponentType;
}

export const labs: LabEntry[] = [{ page: "noise", name: "Noise", Page: lazy(() => import("../labs/noise/page.js")) }];
