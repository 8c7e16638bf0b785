/** A worker made from a blob inherits the page's security policy on any host, and starts from file://. */
export const spawn = (source: string): Worker => new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
