// Writes the interfaces of a package's declared options, so that their types and hover text cannot drift from them.
// The argument is a module that exports `OPTION_GROUPS`.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "tsdown";

await build({
  config: false,
  entry: { declarations: process.argv[2] },
  outDir: "src/generated",
  fixedExtension: true,
  dts: false,
  logLevel: "warn",
});
const { OPTION_GROUPS } = await import(pathToFileURL("src/generated/declarations.mjs"));

function member([name, { help, accepts, required, default: usual }]) {
  const tag = usual === undefined ? "" : `\n   * @defaultValue \`${JSON.stringify(usual)}\``;
  const range = accepts.shape.startsWith("number") ? ` It takes ${accepts.description}.` : "";
  return `  /**\n   * ${help}${range}${tag}\n   */\n  ${name}${required ? "" : "?"}: ${accepts.type};\n`;
}

const interfaces = OPTION_GROUPS.map(
  ({ title, typeName, options }) =>
    `/** ${title}. */\nexport interface ${typeName} {\n${Object.entries(options).map(member).join("")}}\n`,
);
writeFileSync("src/generated/options.ts", interfaces.join("\n"));
