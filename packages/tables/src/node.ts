import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { failure } from "@shrinkfit/core";
import { sourceFrom } from "./bytes/file.js";
import type { Input } from "./options.js";

export { cutIntoPieces } from "./pieces.js";

const REASONS: Record<string, string> = {
  ENOENT: "does not exist",
  EACCES: "may not be read",
  EISDIR: "is a folder, not a file",
};

/** Why a file cannot be read, in words. */
export function fileError(path: string, cause: { code?: string }): Error {
  const reason = REASONS[cause.code ?? ""] ?? `cannot be opened (${cause.code})`;
  return Object.assign(failure("cannot-open", `${path} ${reason}`), { cause });
}

async function readInto(path: string, bytes: Uint8Array, start: number): Promise<void> {
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw fileError(path, cause);
  });
  try {
    for (let filled = 0; filled < bytes.length; ) {
      const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, start + filled);
      if (bytesRead === 0)
        throw failure("damaged-file", `${path} ends sooner than expected: it is damaged, or changed while it was read`);
      filled += bytesRead;
    }
  } finally {
    await file.close();
  }
}

/** A file as input to `readTable` and `readChunks`. It holds nothing open. A named pipe can be read only once. */
export async function openFile(path: string): Promise<Input> {
  const status = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    throw fileError(path, cause);
  });
  if (status.isDirectory()) throw fileError(path, { code: "EISDIR" });
  if (!status.isFile()) return createReadStream(path);
  return sourceFrom(path, status.size, (bytes, start) => readInto(path, bytes, start));
}
