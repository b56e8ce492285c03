import { unescape as decode } from "node:querystring";

/** How Hive, Spark and Polars name the folder of rows whose key is missing. */
const NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

/** The keys and values of the folders, such as `year=2024`, that hold a file. */
export function partitionsOf(path: string): Map<string, string> {
  const folders = path.split(/[/\\]/).slice(0, -1);
  const pairs = folders.flatMap((folder): [string, string][] => {
    const [, key, value] = /^([^=]+)=(.*)$/.exec(folder) ?? [];
    return key === undefined ? [] : [[decode(key), value === NO_VALUE ? "" : decode(value)]];
  });
  return new Map(pairs);
}

/** The keys that tell these files apart. A folder above them all says nothing about any row. */
export function partitionKeys(paths: readonly string[]): string[] {
  const partitions = paths.map(partitionsOf);
  const keys = new Set(partitions.flatMap((values) => [...values.keys()]));
  return [...keys].filter((key) => partitions.some((values) => values.get(key) !== partitions[0].get(key)));
}
