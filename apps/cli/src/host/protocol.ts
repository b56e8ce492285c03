/** What the worker cannot find out about one of the process's output streams. */
export interface Screen {
  isTerminal: boolean;
  columns: number;
  colors: boolean;
}

export interface Launch {
  args: string[];
  stdout: Screen;
  stderr: Screen;
}

/** What the worker asks of the main thread. A request with an `id` is answered when it is done. */
export type Request =
  | { kind: "stdout" | "stderr" | "progress"; text: string }
  | { kind: "stdin" }
  | { kind: "append"; path: string; text: string | Uint8Array }
  | { kind: "commit"; path: string }
  | { kind: "exit"; code: number };

export interface Reply {
  id: number;
  error?: string;
}
