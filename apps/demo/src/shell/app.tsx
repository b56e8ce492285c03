import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Workbench } from "../workbench/page.js";
import { labs } from "./labs.js";
import { useRoute } from "./route.js";
import { ThemeSwitch } from "./theme-switch.js";

function NotFound({ page }: { page: string }): VNode {
  return (
    <div class="card empty">
      <h1>Page not found</h1>
      <p class="hint">
        There is no page called “{page}”. Choose one above, or go to the <a href="#/">workbench</a>.
      </p>
    </div>
  );
}

export function App(): VNode {
  const route = useRoute();
  const lab = labs.find(({ page }) => page === route.page);
  const atWorkbench = route.page === "";
  const name = atWorkbench ? "Workbench" : (lab?.name ?? "Page not found");
  const main = useRef<HTMLElement>(null);
  // Once opened, the workbench stays mounted, so that a visit to a lab does not lose the user's fit.
  const workbenchOpened = useRef(false);
  workbenchOpened.current ||= atWorkbench;
  // Following a link reads its address again, even when only the query differs.
  const visits = useRef({ route, count: 0 });
  if (visits.current.route !== route) visits.current = { route, count: visits.current.count + 1 };

  useEffect(() => {
    document.title = `${name} · Shrinkfit`;
    scrollTo(0, 0);
    document.querySelector("nav [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [name]);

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
          <a href="#/" aria-current={atWorkbench ? "page" : undefined}>
            Workbench
          </a>
          {labs.map((entry, k) => (
            <a key={entry.page} href={`#/${entry.page}`} aria-current={entry === lab ? "page" : undefined}>
              <span class="badge">{k + 1}</span> {entry.name}
            </a>
          ))}
          {/* In a tab of its own, since leaving this page would lose the fits. */}
          <a href="./api/index.html" target="_blank" rel="noopener">
            API
          </a>
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        <div hidden={!atWorkbench}>{workbenchOpened.current && <Workbench />}</div>
        {lab && <lab.Page key={visits.current.count} />}
        {!lab && !atWorkbench && <NotFound page={route.page} />}
      </main>
      <footer class="hint">Everything here is computed live, in your browser. No data leaves it.</footer>
    </>
  );
}
