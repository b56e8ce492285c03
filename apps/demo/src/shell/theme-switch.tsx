import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY = "shrinkfit-theme";

/** A browser may deny storage. The choice then lasts for the visit. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The site follows the system's light or dark until this is pressed. */
export function ThemeSwitch(): VNode {
  const [scheme, setScheme] = useState(() => withStorage((storage) => storage.getItem(KEY)) ?? "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = scheme;
  }, [scheme]);

  function flip(): void {
    const dark = scheme ? scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = dark ? "light" : "dark";
    withStorage((storage) => storage.setItem(KEY, next));
    setScheme(next);
  }

  return (
    <button type="button" class="theme" aria-label="Switch between light and dark" onClick={flip}>
      <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="1.8" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
