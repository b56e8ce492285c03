/** Each entry becomes one file, since loading many small modules would cost more than a small fit. */
export function library(entry = ["src/index.ts"]) {
  return { entry, platform: "neutral", target: "es2023", dts: false, logLevel: "warn" };
}
