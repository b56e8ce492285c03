import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readAnswer, writeCase } from "./files.js";
import { judge, REFERENCE, type Verdict } from "./judge.js";
import type { Case } from "./types.js";

export interface RunOptions {
  dir: string;
  seed: number;
  threads?: number;
  /** An environment with bin/Rscript and bin/python. */
  peers?: string;
  /** The folder of the public tables. */
  data?: string;
  /** Judges against the peers' last answers, without running them again. */
  ours?: boolean;
}

function execute(program: string, script: string, ...parameters: string[]): void {
  execFileSync(program, [fileURLToPath(new URL(script, import.meta.url)), ...parameters], { stdio: ["ignore", 2, 2] });
}

function peersOf({ task, peer, pathPeer, scikit }: Case): string[] {
  if (pathPeer) return [pathPeer];
  if (task) return peer ? [peer.name] : [];
  return [REFERENCE, "glmnet", ...(scikit ? ["scikit-learn"] : [])];
}

/** Runs every solver on a case, one after another, and judges their answers. */
export function runCase(entry: Case, { dir, seed, threads, peers, ours, data: tables }: RunOptions): Verdict[] {
  const { name } = entry;
  const folder = join(dir, `seed-${seed}`, entry.data.name);
  const { job, data } = writeCase(folder, entry, seed, () => {
    if (!peers || !tables) throw new Error("a real table needs --peers and --data");
    execute(join(peers, "bin", "python"), "../peers/real.py", tables, name, folder);
  });
  const others = peers || ours ? peersOf(entry) : [];
  for (const solver of others) {
    if (!peers || ours || (solver === REFERENCE && readAnswer(folder, name, solver))) continue;
    const [program, script] = solver === "scikit-learn" ? ["python", "scikit.py"] : ["Rscript", "peer.R"];
    execute(join(peers, "bin", program), `../peers/${script}`, folder, name, solver);
  }
  execute(process.execPath, "time-ours.js", folder, name, String(threads ?? ""));
  const answers = [...others, "shrinkfit"].flatMap((solver) => readAnswer(folder, name, solver) ?? []);
  return judge(job, data, answers).filter(({ solver }) => solver !== REFERENCE);
}
