/** @file Figures of the static site, for its tests and for `benchmarks/site`. */

import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** The size of all files, each compressed alone with gzip. */
export async function compressedBytes(folder) {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) =>
    entry.isFile(),
  );
  const contents = await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name))));
  return contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
}

/** Calls an export of the site's engine in the page's own thread. */
export function inEngine(page, name, ...numbers) {
  const call = async ([name, numbers]) => {
    const address = new URL("engine.wasm", document.querySelector("[rel=icon]").href);
    const worker = new Proxy({}, { get: () => () => 0 });
    window.engine ??= await WebAssembly.instantiate(await (await fetch(address)).arrayBuffer(), { worker });
    return window.engine.instance.exports[name](...numbers);
  };
  return page.evaluate(call, [name, numbers]);
}
