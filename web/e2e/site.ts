import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** The checkout. Tests and scripts run in its web folder. */
export const root = path.resolve("..");

/** The built site under test: $SITE, or dist. */
export const siteFolder = path.resolve(root, process.env.SITE ?? "dist");

export function importEngine(): Promise<typeof import("../engine/types")> {
  return import(pathToFileURL(path.join(siteFolder, "engine/confblame.mjs")).href);
}

export interface Site {
  /** Ends in a slash, below a sub-path. */
  url: string;
  stop(): Promise<void>;
}

/** Serves a built site on a free port, with the headers of a real host. */
export async function serveSite(folder = siteFolder): Promise<Site> {
  const flags = ["-dir", folder, "-port", "0", "-path", "/tools/confblame/"];
  const server = spawn(path.join(root, ".cache/bin/site"), ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };
  for await (const line of createInterface(server.stdout)) {
    return { url: line.slice(line.indexOf("http://")), stop };
  }
  throw new Error(`could not serve ${folder}`);
}
