import { connect } from "../../ui/remote.js";
import type { LabApi } from "./worker.js";

/** The one worker that answers every lab's controls. */
export const labWorker = connect<LabApi>(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
