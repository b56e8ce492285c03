import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { writeFile } from "atomically";
import { parseModel, serializeModel } from "./file/json.js";
import type { Model } from "./types/model.js";

/** Writes the model file atomically: if that fails, an earlier file of the same name stays whole. */
export async function saveModel(path: string, model: Model): Promise<void> {
  // Given a string, the library makes one write call, and would not notice that a full disk cut it short.
  await writeFile(path, Readable.from([serializeModel(model)]));
}

export async function loadModel(path: string): Promise<Model> {
  return parseModel(await readFile(path, "utf8"), path);
}
