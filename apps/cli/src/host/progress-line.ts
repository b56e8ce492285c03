/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

let latest = "";
let timer: NodeJS.Timeout | undefined;
let frames = 0;

function draw(): void {
  const elapsed = performance.now();
  if (elapsed < QUIET_MS) return;
  const line = `${SPINNER[frames++ % SPINNER.length]} ${Math.floor(elapsed / 1000)} s  ${latest}`;
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || Number.POSITIVE_INFINITY) - 1)}`);
  process.stderr.clearLine(1);
}

/** Keeps one line of the terminal up to date, until something else is printed. */
export function showProgress(text: string): void {
  latest = text;
  timer ??= setInterval(draw, REDRAW_MS).unref();
}

export function clearProgress(): void {
  clearInterval(timer);
  timer = undefined;
  if (frames === 0) return;
  frames = 0;
  process.stderr.write("\r");
  process.stderr.clearLine(1);
}
