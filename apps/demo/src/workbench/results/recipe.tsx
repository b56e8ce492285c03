import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Segments } from "../../ui/fields.js";
import { command, typescript } from "../recipes.js";
import type { Request } from "../request.js";

const recipes = { command, typescript };
type Language = keyof typeof recipes;

export function Recipe({ request }: { request: Request }): VNode {
  const [language, setLanguage] = useState<Language>("command");
  const [copy, setCopy] = useState<{ text: string; outcome: string }>();
  const text = recipes[language](request);

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ text, outcome: "Copied" });
    } catch {
      setCopy({ text, outcome: "Not allowed: select it below" });
    }
  }

  return (
    <>
      <div class="recipe-bar">
        <Segments<Language>
          label="Repeat this fit"
          value={language}
          options={[
            ["command", "Shell"],
            ["typescript", "TypeScript"],
          ]}
          onChange={setLanguage}
        />
        <button type="button" class="button" aria-live="polite" onClick={copyText}>
          {copy?.text === text ? copy.outcome : "Copy"}
        </button>
      </div>
      <pre class="recipe">
        {/* So that a line breaks before a flag, and not after its dashes. */}
        {text.split(/(?<= )(?=--)/).map((part, k) => (
          <span key={k}>{part}</span>
        ))}
      </pre>
    </>
  );
}
