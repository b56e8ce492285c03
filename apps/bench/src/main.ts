import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import { findCases, SUITES } from "./cases/index.js";
import type { Verdict } from "./judge.js";
import { HEADER, meanLine, verdictLine } from "./report.js";
import { type RunOptions, runCase } from "./run.js";

const CACHE = fileURLToPath(new URL("../node_modules/.cache/data", import.meta.url));

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number of at least 1.");
  return Number(text);
}

function bench(names: string[], options: RunOptions & { json?: boolean }): void {
  const print = options.json ? console.error : console.log;
  const verdicts: Verdict[] = [];
  const cases = findCases(names);
  print(HEADER);
  for (const entry of cases) {
    try {
      const found = runCase(entry, options);
      verdicts.push(...found);
      print(found.map(verdictLine).join("\n"));
    } catch (error) {
      console.error(`${entry.name} failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  print(meanLine(verdicts));
  if (options.json) console.log(JSON.stringify(verdicts));
}

const listing = Object.entries(SUITES).map(
  ([suite, cases]) => `\n${suite}: ${cases.map(({ name }) => name).join(" ")}`,
);
const program = new Command("pnpm bench")
  .description("Times Shrinkfit beside its peers, and judges every solver's accuracy.")
  .argument("[names...]", "suites or single cases", ["paths"])
  .addOption(new Option("--peers <folder>", "an environment with R and Python").env("PEERS"))
  .addOption(
    new Option("--threads <count>", "Shrinkfit's threads (default: every core)").env("THREADS").argParser(count),
  )
  .addOption(new Option("--data <folder>", "the public tables, for the suite `real`").env("DATA"))
  .option("--seed <number>", "picks the data", count, 1)
  .option("--ours", "reruns only Shrinkfit, against the peers' last answers")
  .option("--dir <folder>", "where data and answers are kept", CACHE)
  .option("--json", "prints the results as JSON")
  .addHelpText("after", listing.join("\n"))
  .action(bench);
try {
  program.parse();
} catch (error) {
  program.error((error as Error).message);
}
