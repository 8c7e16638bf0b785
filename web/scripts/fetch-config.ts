import type { Bytes } from "./go";

const htmlStart = /^\s*<(!doctype\s+html|html[\s>])/i;

/** Reads a file that a `#config=` link names. The error's message is for the user. */
export async function fetchConfig(path: string, maxBytes: number): Promise<Bytes> {
  const refuse = (reason: string) => new Error(`${path} ${reason}`);
  if (location.protocol === "file:") {
    throw refuse("cannot be fetched by a page that was opened from a file; add it with Choose files");
  }
  if (!URL.canParse(path, location.href) || new URL(path, location.href).origin !== location.origin) {
    throw refuse("is not on this site, and confblame reads from no other; download it and add it as a file");
  }
  const unreachable = (): never => {
    throw refuse("could not be fetched: the site is out of reach, or it redirects to another one");
  };
  // This mode also refuses a redirect that leaves the origin.
  const response = await fetch(path, { mode: "same-origin", cache: "no-cache" }).catch(unreachable);
  if (!response.ok) {
    throw refuse(`is no template, and the site answers ${response.status} for it; check the link`);
  }

  const chunks: Bytes[] = [];
  const reader = response.body?.getReader();
  for (let size = 0; reader; ) {
    const { value } = await reader.read().catch(unreachable);
    if (!value) break;
    size += value.length;
    if (size > maxBytes) {
      void reader.cancel();
      throw refuse(`is larger than the limit of ${maxBytes >> 20} MiB a file`);
    }
    chunks.push(value);
  }
  const file = new Blob(chunks);
  // Hosts answer a wrong path with their home or login page, and not always with its type.
  if (response.headers.get("Content-Type")?.includes("html") || htmlStart.test(await file.slice(0, 256).text())) {
    throw refuse("is an HTML page, not a config file; link to the raw file");
  }
  return new Uint8Array(await file.arrayBuffer());
}
