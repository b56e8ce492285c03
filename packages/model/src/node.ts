import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import type { Model } from "@shrinkfit/predict";
import { parseModel } from "@shrinkfit/predict/internal";
import { writeFile } from "atomically";
import { serializeModel } from "./file/json.js";

/** Writes the model file atomically: if that fails, an earlier file of the same name stays whole. */
export async function saveModel(path: string, model: Model): Promise<void> {
  // Given a string, the library makes one write call, and would not notice that a full disk cut it short.
  await writeFile(path, Readable.from([serializeModel(model)]));
}

/** Reads and checks a model file of any version. */
export async function loadModel(path: string): Promise<Model> {
  return parseModel(await readFile(path, "utf8"), path);
}
