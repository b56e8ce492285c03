import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY = "shrinkfit-theme";

/** The site follows the system's light or dark until this is pressed. */
export function ThemeSwitch(): VNode {
  const [scheme, setScheme] = useState(() => localStorage.getItem(KEY) ?? "");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = scheme;
  }, [scheme]);

  function flip(): void {
    const dark = scheme ? scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = dark ? "light" : "dark";
    localStorage.setItem(KEY, next);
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
