import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { STANDARD_INPUT } from "../io/input.js";

/** An address such as s3a://bucket/rows, which only Spark can read. */
export const isRemote = (path: string): boolean => /^[a-z][\w+.-]+:\//i.test(path) && !existsSync(path);

/** Spark and Hive leave `_SUCCESS`, `_temporary` and `.crc` files among the data. */
const isData = (path: string): boolean => !basename(path).startsWith("_");

async function expand(argument: string): Promise<string[]> {
  if (argument === STANDARD_INPUT || isRemote(argument)) return [argument];
  const status = statSync(argument, { throwIfNoEntry: false });
  if (status && !status.isDirectory()) return [argument];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (status) {
    const inside = await glob("**", { cwd: argument, ignore: ["**/_*", "**/_*/**"] });
    if (inside.length === 0) throw new Error(`${argument} is a folder with no files`);
    return inside.sort().map((path) => join(argument, path));
  }
  if (!isDynamicPattern(argument)) return [argument];
  const absolute = resolve(argument) === argument;
  const found = (await glob(argument, { absolute, expandDirectories: false })).filter(isData);
  if (found.length === 0) throw new Error(`no file matches ${argument}`);
  return found.sort();
}

/** The files that the arguments of `fit` stand for, each once. Those of a folder or a glob come in order of name. */
export async function findInputs(args: readonly string[]): Promise<string[]> {
  const paths = new Map<string, string>();
  for (const argument of args) for (const path of await expand(argument)) paths.set(resolve(path), path);
  return [...paths.values()];
}
