// A thread of the pool. It reads the pieces of files that it is sent, and sends back the sums of each.
import { noticeOf } from "@shrinkfit/core";
import { emptySums } from "@shrinkfit/model/stream";
import workerpool from "workerpool";
import { type Assignment, absorbPiece } from "./absorb.js";
import type { Piece } from "./pieces.js";

const SHARE_STEP = 0.01;

/** The pool would send back an error without its subjects. */
function rethrow(error: unknown): never {
  const { code, message } = noticeOf(error);
  throw Object.assign(new Error(), { toJSON: () => ({ code, parts: message }) });
}

function summarize(assignment: Assignment, piece: Piece): Promise<unknown> {
  let told = 0;
  return absorbPiece(assignment, emptySums(assignment.task), piece, ({ done, total = done }) => {
    if (done / total < told + SHARE_STEP) return;
    told = done / total;
    workerpool.workerEmit(told);
  }).catch(rethrow);
}

workerpool.worker({ summarize });
