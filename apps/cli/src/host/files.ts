import { createWriteStream, fstatSync, type Stats, statSync } from "node:fs";
import { PassThrough, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";

interface Output {
  stream: PassThrough;
  written: Promise<void>;
}

const outputs = new Map<string, Output>();

export function writeTo(stream: Writable, text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));
}

const isSameFile = (a: Stats, b: Stats): boolean => a.dev === b.dev && a.ino === b.ino;

/** The open descriptor that a path such as /dev/stdout stands for. Only it knows whether the shell asked to append. */
function descriptorOf(path: string, status: Stats): number | undefined {
  const numbered = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path);
  return numbered ? Number(numbered[1]) : [1, 2].find((fd) => isSameFile(fstatSync(fd), status));
}

/** Standard output. To a file, Node's own makes one call for each write, and misses that a full disk cut it short. */
export function standardOutput(): Writable {
  return fstatSync(1).isFile() ? createWriteStream("", { fd: 1, autoClose: false }) : process.stdout;
}

/** A stream into what must not be replaced by another file: a pipe, a device, or a file that the shell has opened. */
function inPlace(path: string): Writable | undefined {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) return undefined;
  if (!status.isFile()) return createWriteStream(path);
  const fd = descriptorOf(path, status);
  return fd === undefined ? undefined : createWriteStream(path, { fd, autoClose: false });
}

async function drain(stream: PassThrough, path: string): Promise<void> {
  try {
    const destination = inPlace(path);
    if (destination) await pipeline(stream, destination);
    else await (await import("atomically")).writeFile(path, stream, { timeout: 0 });
  } catch (cause) {
    throw new Error(`cannot write ${path} (${(cause as Error).message})`, { cause });
  }
}

/** Adds to a temporary file beside `path`. Unless it is committed, it is removed when the process ends, however it ends. */
export function append(path: string, text: string | Uint8Array): Promise<void> {
  let output = outputs.get(path);
  if (!output) {
    const stream = new PassThrough();
    output = { stream, written: drain(stream, path) };
    outputs.set(path, output);
  }
  return Promise.race([output.written, writeTo(output.stream, text)]);
}

/** Puts what was appended in the place of `path`. */
export async function commit(path: string): Promise<void> {
  const output = outputs.get(path);
  output?.stream.end();
  await output?.written;
}
