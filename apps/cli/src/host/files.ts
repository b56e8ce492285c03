import { createWriteStream, statSync } from "node:fs";
import { PassThrough, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";

interface Output {
  stream: PassThrough;
  written: Promise<void>;
}

const outputs = new Map<string, Output>();

export function writeTo(stream: Writable, text: string): Promise<void> {
  return new Promise((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));
}

async function drain(stream: PassThrough, path: string): Promise<void> {
  try {
    // Renaming a file over a pipe or a device, such as /dev/stdout, would replace it.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) await pipeline(stream, createWriteStream(path));
    else await (await import("atomically")).writeFile(path, stream, { timeout: 0 });
  } catch (cause) {
    throw new Error(`cannot write ${path} (${(cause as Error).message})`, { cause });
  }
}

/** Adds to a temporary file beside `path`. Unless it is committed, it is removed when the process ends, however it ends. */
export function append(path: string, text: string): Promise<void> {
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
