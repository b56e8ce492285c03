// Compiles the AssemblyScript kernels and embeds them in a module, so that importing needs no file or await.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const flags = `assembly/index.ts --outFile kernels.wasm -O3 --runtime stub --noAssert --enable simd,threads
  --importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --disableWarning 112`;
let binary;
const { error } = await asc.main(flags.split(/\s+/), {
  stderr: process.stderr,
  writeFile: (_name, contents) => {
    binary = contents;
  },
});
if (error) throw error;
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/binary.ts",
  `export const BINARY: string = "${Buffer.from(binary).toString("base64")}";\n`,
);
