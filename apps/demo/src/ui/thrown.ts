import { failure, type Notice, noticeOf } from "@shrinkfit/core";
import { type TransferHandler, transferHandlers } from "comlink";

// Comlink would pass on only an error's text. Both ends import this, so that its code and subjects arrive too.
const thrown: TransferHandler<{ value: unknown }, Notice> = {
  ...(transferHandlers.get("throw") as TransferHandler<{ value: unknown }, Notice>),
  serialize: ({ value }) => [noticeOf(value), []],
  deserialize({ code, message }) {
    throw failure(code, message);
  },
};
transferHandlers.set("throw", thrown);
