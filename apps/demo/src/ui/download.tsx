import { type Notice, noticeOf } from "@shrinkfit/core";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "./problem.js";

// The browser reads the file after the click has returned.
const REVOKE_MILLISECONDS = 60_000;

function save(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLISECONDS);
}

export interface Download {
  label: string;
  /** What it is, to complete "Download the …". */
  what: string;
  file: string;
  make(): Blob | Promise<Blob>;
}

/** A button for each file, and the reason when one cannot be made. */
export function Downloads({ downloads, primary }: { downloads: readonly Download[]; primary?: boolean }): VNode {
  const [failed, setFailed] = useState<{ download: Download; notice: Notice }>();
  const [making, setMaking] = useState<string>();

  async function start(download: Download): Promise<void> {
    setFailed(undefined);
    setMaking(download.file);
    try {
      save(await download.make(), download.file);
    } catch (error) {
      setFailed({ download, notice: noticeOf(error) });
    }
    setMaking(undefined);
  }

  return (
    <>
      <div class="buttons">
        {downloads.map((download, k) => (
          <button
            key={download.file}
            type="button"
            class={primary && k === 0 ? "button primary download" : "button download"}
            aria-label={`Download the ${download.what}`}
            aria-busy={making === download.file}
            onClick={() => start(download)}
          >
            {download.label}
          </button>
        ))}
      </div>
      {failed && (
        <Problem
          title={`There is no ${failed.download.what} to download`}
          notice={failed.notice}
          onRetry={() => start(failed.download)}
        />
      )}
    </>
  );
}
