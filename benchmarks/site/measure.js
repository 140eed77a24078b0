/**
 * @file Measures the static site in Chromium: its size, the time to the first board, and the network's
 * speed beside the native program's.
 *
 *   node benchmarks/site/measure.js FOLDER PARLOR
 */

import { execFileSync } from "node:child_process";
import { launch } from "../../crates/parlor/tests/browser/browser.js";
import { compressedBytes, inEngine } from "../../crates/parlor/tests/browser/figures.js";
import { StaticHost } from "../../crates/parlor/tests/browser/hosts.js";

const RUNS = 5;
const EVALUATIONS = 2000;
const NETWORK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };

const [folder, parlor] = process.argv.slice(2);
const [browser, host] = [await launch(), new StaticHost(folder)];

/**
 * @param {string} name
 * @param {number[]} runs
 */
function report(name, runs) {
  const sorted = runs.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} of ${sorted.join(", ")}`);
}

/** Milliseconds from the navigation to the frame after the cells are drawn, with empty caches. */
async function firstBoard() {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", NETWORK);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("#board .cell")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => console.log(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  const shown = page.waitForEvent("console", { predicate: (said) => said.type() === "log", timeout: 0 });
  await page.goto(host.address, { waitUntil: "commit" });
  const time = Number((await shown).text());
  await page.close();
  return time;
}

/** Evaluations a second of CPU time: the page's thread, and the native AVX2 kernel, in turns. */
async function speeds() {
  const page = await browser.newPage();
  await page.goto(`${host.address}roly-poly.html`);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const seconds = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  // The browser optimises only code that has run for a while.
  for (let round = 0; round < 4; round++) await inEngine(page, "bench_evaluate", EVALUATIONS / 4);
  const [inBrowser, native] = [[], []];
  for (let run = 0; run < 3; run++) {
    const start = await seconds();
    await inEngine(page, "bench_evaluate", EVALUATIONS);
    inBrowser.push(EVALUATIONS / ((await seconds()) - start));
    const printed = execFileSync(parlor, ["hex", "bench", "--threads", "1"], { encoding: "utf8" });
    native.push(Number(/network, avx2 +(\d+)/.exec(printed)?.[1]));
  }
  report("evaluations a second in Chromium", inBrowser);
  report("evaluations a second with AVX2", native);
}

await host.start();
console.log(`bytes, compressed: ${await compressedBytes(folder)}`);
const times = [];
for (let run = 0; run < RUNS; run++) times.push(await firstBoard());
report("milliseconds to the first board", times);
if (parlor) await speeds();
await Promise.all([browser.close(), host.stop()]);
