import { connect } from "../../ui/remote.js";
import type { WorkbenchApi } from "./worker.js";

/** The worker that reads and fits. Ending it is the only way to stop a fit at once. */
export const fitter = connect<WorkbenchApi>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);
