// The embeds of one page share one download, whatever the host lets the browser cache.

type Loading = Promise<WebAssembly.Module>;
type Lender = Window & { confblameModules?: Record<string, Loading> };

/** What a frame offers under an address. One of another origin throws, and has nothing for us. */
function loanFrom(frame: Lender, address: string): Loading | undefined {
  try {
    const loan = frame.confblameModules?.[address];
    // The promise of a frame that is taken away never settles.
    return loan && Promise.race([loan, new Promise<never>((_, reject) => frame.addEventListener("pagehide", reject))]);
  } catch {
    return undefined;
  }
}

/** Takes the module at `src` from the parent or a sibling frame, or else loads it. Then offers it in turn. */
export function borrowOrLoad(src: string, load: (src: string) => Loading): Loading {
  const address = new URL(src, location.href).href;
  let loan = loanFrom(parent, address);
  for (let index = 0; !loan && index < parent.length; index++) loan = loanFrom(parent[index], address);
  const loaded = loan?.catch(() => load(src)) ?? load(src);
  Object.assign(window, { confblameModules: { [address]: loaded } });
  return loaded;
}
