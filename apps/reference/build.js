// Writes the API reference to dist/, from the declarations of the built packages.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Application, Converter, JSX, ReflectionKind } from "typedoc";

const PACKAGES = resolve(import.meta.dirname, "../../packages");

/** Each public entry's file of declarations, with the name that users import it by. */
const entries = new Map(
  readdirSync(PACKAGES).flatMap((folder) => {
    const { name, exports } = JSON.parse(readFileSync(join(PACKAGES, folder, "package.json"), "utf8"));
    return Object.entries(exports)
      .filter(([path, { types }]) => types && path !== "./internal")
      .map(([path, { types }]) => [join(PACKAGES, folder, types), name + path.slice(1)]);
  }),
);

const app = await Application.bootstrapWithPlugins({
  name: "Shrinkfit API",
  entryPoints: [...entries.keys()],
  readme: "introduction.md",
  navigation: { includeFolders: false },
  out: "dist",
  groupOrder: ["Functions", "Variables", "Classes", "*"],
  kindSortOrder: ["Module", "Function", "Variable", "Class", "Interface", "TypeAlias"],
  customCss: "theme.css",
  favicon: "../demo/public/logo.svg",
  highlightLanguages: ["typescript", "javascript", "json", "shellscript", "sql"],
  disableSources: true,
  hideGenerator: true,
  skipErrorChecking: true,
  validation: false,
  logLevel: "Warn",
});
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const [file] = context.getSymbolFromReflection(reflection)?.declarations ?? [];
  reflection.name = entries.get(resolve(file?.fileName ?? "")) ?? reflection.name;
});
// The site is one folder up, wherever it is hosted.
app.renderer.hooks.on("sidebar.begin", (page) =>
  JSX.createElement("a", { class: "home", href: page.relativeURL("../index.html") }, "← The workbench and the labs"),
);

const project = await app.convert();
if (project) await app.generateOutputs(project);
if (app.logger.hasErrors()) process.exitCode = 1;
