// Fits real tables with the built command, and scores its predictions on their test rows beside the peers' scores.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";

const COMMAND = fileURLToPath(new URL("../../cli/dist/main.js", import.meta.url));
const PEERS = ["linear", "lightgbm", "lightgbmTuned", "ebm"] as const;

type Peers = Partial<Record<(typeof PEERS)[number], { loss: number; seconds: number }>>;
type Entry = Peers & { target: string; classes: number };
type Row = Record<string, string | number>;

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b) / values.length;

function shrinkfit(...args: string[]): string {
  return execFileSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
}

function testLoss(rows: readonly Row[], { target, classes }: Entry): number {
  if (classes) return mean(rows.map((row) => -Math.log(Math.max(Number(row[`probability=${row[target]}`]), 1e-15))));
  return Math.sqrt(mean(rows.map((row) => (Number(row[target]) - Number(row.prediction)) ** 2)));
}

function score(stem: string, entry: Entry, flags: readonly string[]): { loss: number; seconds: number } {
  const scratch = mkdtempSync(join(tmpdir(), "shrinkfit-accuracy-"));
  const model = join(scratch, "model.json");
  try {
    const start = performance.now();
    shrinkfit("fit", `${stem}.train.csv`, "--target", entry.target, "--out", model, ...flags);
    const seconds = (performance.now() - start) / 1e3;
    const rows = JSON.parse(shrinkfit("predict", model, `${stem}.test.csv`, "--id", entry.target, "--json"));
    return { loss: testLoss(rows, entry), seconds };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function compare(folder: string, flags: string[], { only }: { only?: string }): void {
  const index: Record<string, Entry> = JSON.parse(readFileSync(join(folder, "index.json"), "utf8"));
  const print = (name: string, ...cells: string[]): void =>
    console.log(name.padEnd(12), cells.map((cell) => cell.padStart(14)).join(""));
  print("table", "loss", "seconds", ...PEERS, "ebm's time");
  const ratios = (only?.split(",") ?? Object.keys(index)).map((name) => {
    const entry = index[name];
    const { loss, seconds } = score(join(folder, name), entry, flags);
    const own = [...PEERS.map((peer) => loss / Number(entry[peer]?.loss)), Number(entry.ebm?.seconds) / seconds];
    print(name, loss.toPrecision(4), seconds.toFixed(1), ...own.map((ratio) => (ratio ? ratio.toFixed(3) : "")));
    return own;
  });
  const means = ratios[0].map((_, k) => Math.exp(mean(ratios.flatMap((own) => (own[k] ? [Math.log(own[k])] : [])))));
  print("mean", "", "", ...means.map((ratio) => ratio.toFixed(3)));
}

new Command("pnpm bench:accuracy")
  .description("Prints the command's test loss over each peer's, so that below 1 is better.")
  .argument("<folder>", "the tables, and their index.json")
  .argument("[flags...]", "flags of fit, after --", ["--auto"])
  .option("--only <names>", "only these tables")
  .action(compare)
  .parse();
