import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Site } from "../e2e/site";

const bytesPerMillisecond = 50e6 / 8 / 1000;
const packetBytes = 32 << 10;
/** Timers fire late. A line that has been idle for longer than this does not catch up. */
const timerSlack = 10;
const textTypes: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export interface SlowHost extends Site {
  /** The bytes sent so far. */
  sent: number;
}

/** Serves a site as a plain host does, with text gzipped and no header of ours, over one line of 50 Mbit/s. */
export async function slowHost(folder: string): Promise<SlowHost> {
  const bodies = new Map<string, Buffer>();
  const assets = (await readdir(path.join(folder, "assets"))).map((name) => `assets/${name}`);
  for (const name of ["index.html", "sw.js", ...assets]) {
    const content = await readFile(path.join(folder, name));
    bodies.set(name, path.extname(name) in textTypes ? gzipSync(content) : content);
  }
  const modified = new Date(Date.now() - 24 * 3600e3).toUTCString();

  let lineFreeAt = 0;
  const server = createServer(async (request, response) => {
    const name = request.url?.slice(1) || "index.html";
    const [body, type] = [bodies.get(name), textTypes[path.extname(name)]];
    if (!body || request.headers["if-modified-since"] === modified) return void response.writeHead(body ? 304 : 404).end();
    response.writeHead(200, {
      "Content-Length": body.length,
      "Last-Modified": modified,
      ...(type ? { "Content-Type": type, "Content-Encoding": "gzip" } : { "Content-Type": "application/octet-stream" }),
    });
    for (let at = 0; at < body.length && !response.destroyed; at += packetBytes) {
      const packet = body.subarray(at, at + packetBytes);
      lineFreeAt = Math.max(lineFreeAt, performance.now() - (at ? timerSlack : 0)) + packet.length / bytesPerMillisecond;
      await sleep(Math.max(0, lineFreeAt - performance.now()));
      response.write(packet);
      host.sent += packet.length;
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host: SlowHost = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    sent: 0,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return host;
}
