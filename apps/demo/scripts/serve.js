import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const SUB_PATH = "/some/sub-path/";

/** With these, a page has shared memory, and so the solvers can use every core. The site also works without them. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves the built site as a plain static host would, from a sub-path on a free port. */
export async function serve({ isolated }) {
  const files = sirv(fileURLToPath(new URL("../dist", import.meta.url)));
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    if (isolated) response.setHeaders(new Headers(ISOLATION));
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
