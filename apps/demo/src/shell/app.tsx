import type { VNode } from "preact";
import { Suspense } from "preact/compat";
import { useEffect, useRef } from "preact/hooks";
import { Workbench } from "../workbench/page.js";
import { labs } from "./labs.js";
import { useRoute } from "./route.js";
import { ThemeSwitch } from "./theme-switch.js";

export function App(): VNode {
  const route = useRoute();
  const lab = labs.find(({ page }) => page === route.page);
  const main = useRef<HTMLElement>(null);
  // Once opened, the workbench stays mounted, so that a visit to a lab does not lose the user's fit.
  const workbenchOpened = useRef(false);
  workbenchOpened.current ||= !lab;
  // Following a link starts its lab afresh, even when only the query differs.
  const visits = useRef({ route, count: 0 });
  if (visits.current.route !== route) visits.current = { route, count: visits.current.count + 1 };

  useEffect(() => {
    document.title = `${lab?.name ?? "Workbench"} · Shrinkfit`;
    scrollTo(0, 0);
    document.querySelector("nav [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [lab]);

  return (
    <>
      <header class="top">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <a class="brand" href="#/">
          <img src="./logo.svg" alt="" width="26" height="26" />
          Shrinkfit
        </a>
        <nav aria-label="Pages">
          <a href="#/" aria-current={lab ? undefined : "page"}>
            Workbench
          </a>
          {labs.map((entry, k) => (
            <a key={entry.page} href={`#/${entry.page}`} aria-current={entry === lab ? "page" : undefined}>
              <span class="badge">{k + 1}</span> {entry.name}
            </a>
          ))}
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        <div hidden={lab !== undefined}>{workbenchOpened.current && <Workbench />}</div>
        <Suspense fallback={null}>{lab && <lab.Page key={visits.current.count} />}</Suspense>
      </main>
      <footer class="hint">Everything here is computed live, in your browser. No data leaves it.</footer>
    </>
  );
}
