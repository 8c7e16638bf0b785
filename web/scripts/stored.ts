// How the module is stored for later visits.

const mark = "X-Confblame-Unpacked";

/** The module's bytes as a response that compiles while it arrives. */
export const asModule = (content: BodyInit): Response =>
  new Response(content, { headers: { "Content-Type": "application/wasm", [mark]: "1" } });

export const isUnpacked = (response: Response): boolean => response.headers.has(mark);

/** Names the cache of one version. Copies of the site under other paths share an origin's caches. */
export const cacheOf = (scope: string, version: string): string => `confblame ${scope} ${version}`;
