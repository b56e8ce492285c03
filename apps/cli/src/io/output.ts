import { accessSync, type BigIntStats, constants, existsSync, fstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ask } from "./host.js";
import { STANDARD_INPUT } from "./input.js";

function statusOf(path: string): BigIntStats | undefined {
  return existsSync(path) ? statSync(path, { bigint: true }) : undefined;
}

/** The same for every name of one file, through links too. Devices and pipes have none. */
function identityOf(status: BigIntStats | undefined): string | undefined {
  return status?.isFile() ? `${status.dev}:${status.ino}` : undefined;
}

function checkWritable(flag: string, path: string): void {
  if (path === "" || path === "-") throw new Error(`${flag} needs the name of a file`);
  const status = statusOf(path);
  const folder = dirname(path);
  if (status?.isDirectory() || /[/\\]$/.test(path)) throw new Error(`${flag} ${path} is a folder; name a file in it`);
  if (!statusOf(folder)?.isDirectory()) throw new Error(`${flag} ${path}: the folder ${folder} does not exist`);
  try {
    accessSync(status ? path : folder, constants.W_OK);
  } catch {
    throw new Error(`${flag} ${path} may not be written`);
  }
}

/** Refuses, before any work is done, an output that cannot be written or that would replace an input or another output. */
export function checkOutputs(inputs: readonly string[], outputs: Record<string, string | undefined>): void {
  const taken = new Map<string | undefined, string>();
  for (const path of inputs) {
    const piped = path === STANDARD_INPUT;
    const status = piped ? fstatSync(0, { bigint: true }) : statusOf(path);
    taken.set(identityOf(status), piped ? "the file on standard input" : `the input ${path}`);
  }
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    checkWritable(flag, path);
    const status = statusOf(path);
    const identity = status ? identityOf(status) : join(realpathSync(dirname(path)), basename(path));
    if (identity === undefined) continue;
    if (taken.has(identity)) throw new Error(`${flag} ${path} would overwrite ${taken.get(identity)}`);
    taken.set(identity, `the file of ${flag}`);
  }
}

/** Writes the pieces as they come. The file appears, or replaces an earlier one, only when all are written. */
export async function writePieces(
  path: string,
  pieces: AsyncIterable<string | Uint8Array> | Iterable<string>,
): Promise<void> {
  for await (const text of pieces) await ask({ kind: "append", path, text });
  await ask({ kind: "commit", path });
}
