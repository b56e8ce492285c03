import { noticeOf } from "@shrinkfit/core";
import { TableTooLargeError } from "@shrinkfit/tables";
import { CommanderError } from "commander";
import { launch, tell } from "./io/host.js";
import { complain } from "./io/terminal.js";
import { createProgram } from "./program.js";

async function run(): Promise<number> {
  try {
    await createProgram().parseAsync(launch.args, { from: "user" });
    return 0;
  } catch (error) {
    // Commander has printed its own message, or the help.
    if (error instanceof CommanderError) return error.exitCode;
    const advice = error instanceof TableTooLargeError ? ": fit does that with a file, though not with a pipe" : "";
    complain([...noticeOf(error).message, advice]);
    return 1;
  }
}

run().then((code) => tell({ kind: "exit", code }));
