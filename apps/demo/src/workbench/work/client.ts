import { connect } from "../../ui/remote.js";
import type { WorkbenchApi } from "./worker.js";

const start = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** The worker that reads and fits. Ending it is the only way to stop a fit at once. */
export const fitter = connect<WorkbenchApi>(start);

/** Scores earlier fits again, so that the fitter keeps the one that is shown. */
export const scorer = connect<WorkbenchApi>(start);
