import { Message } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function Problem({ title, message }: { title: string; message: string }): VNode {
  return (
    <div class="problem" role="alert">
      <b>{title}</b>
      <p>
        <Message text={message} />
      </p>
    </div>
  );
}
