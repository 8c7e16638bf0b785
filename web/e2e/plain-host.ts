import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { type Site, siteFolder } from "./site";

const types: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
};

export interface PlainHost extends Site {
  /** The path of each request so far. */
  requests: string[];
}

/** Serves the site at its root with none of our headers. `routes` adds paths or replaces them. */
export async function plainHost(routes: Record<string, RequestListener> = {}): Promise<PlainHost> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    requests.push(pathname);
    if (routes[pathname]) return routes[pathname](request, response);
    const file = path.join(siteFolder, pathname === "/" ? "index.html" : pathname);
    readFile(file).then(
      (content) => response.setHeader("Content-Type", types[path.extname(file)] ?? "application/octet-stream").end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
