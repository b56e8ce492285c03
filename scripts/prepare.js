// Builds the command when npm installs this repository from a git URL. Under pnpm it does nothing: that is either a
// checkout, which `pnpm build` builds, or the install that this script itself starts.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

// The settings of a global install are left behind: they would make npx install globally too.
const { npm_config_global: _global, npm_config_prefix: _prefix, ...inherited } = process.env;

if (!inherited.npm_config_user_agent?.startsWith("pnpm/") && !inherited.SHRINKFIT_PREPARING) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // CI lets pnpm replace the node_modules that npm has just made, without asking.
  const env = { ...inherited, CI: "true", SHRINKFIT_PREPARING: "1", TURBO_TELEMETRY_DISABLED: "1" };
  const pnpm = (args) => execSync(`npx -y ${packageManager} ${args}`, { env, stdio: "inherit" });
  pnpm("install --frozen-lockfile --prod=false --filter shrinkfit-workspace --filter shrinkfit...");
  pnpm("run build --filter=shrinkfit");
}
