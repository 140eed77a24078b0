/**
 * @file Times the replies in practice on the static site, in Chromium, from the click to the drawn answer.
 *
 *   node benchmarks/site/practice.js FOLDER PARLOR [PUZZLES] [SECONDS_OF_THOUGHT]
 *
 * The puzzles are spread evenly over the collection. In each, the player tries the game's losing move, and
 * then wins. The winning moves come from the native program, since a hint would do the page's work early.
 */

import { execFileSync } from "node:child_process";
import { launch } from "../../crates/parlor/tests/browser/browser.js";
import { StaticHost } from "../../crates/parlor/tests/browser/hosts.js";

const TARGET_MS = 500;

const [folder, parlor, count = "50", thought = "1"] = process.argv.slice(2);
const [browser, host] = [await launch(), new StaticHost(folder)];
const [page, tools] = [await browser.newPage(), await browser.newBrowserCDPSession()];

/** @param {string[]} words */
const native = (...words) =>
  JSON.parse(execFileSync(parlor, ["hex", ...words, "--json"], { encoding: "utf8" }));

/** The CPU time of the page and its workers, in milliseconds. */
async function cpuTime() {
  const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
}

/**
 * Runs in the page. Returns the milliseconds until the click is answered.
 * @param {string} selector
 */
function click(selector) {
  const [start, exercise] = [performance.now(), document.getElementById("exercise")];
  document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return new Promise((resolve) => {
    const check = () =>
      exercise.ariaBusy === "false" && requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(check).observe(exercise, { attributeFilter: ["aria-busy"] });
  });
}

const [waits, work] = [[], []];

/** @param {string} cell */
async function play(cell) {
  await page.waitForTimeout(1000 * Number(thought));
  const before = await cpuTime();
  waits.push(await page.evaluate(click, `[data-cell=${cell}]`));
  work.push((await cpuTime()) - before);
  return page.textContent("#words");
}

await host.start();
const { puzzles } = native("puzzles", "--built-in");
const picked = Math.min(Number(count), puzzles.length);
for (let index = 0; index < picked; index++) {
  const { link, played, winning_moves } = puzzles[Math.floor(((index + 0.5) * puzzles.length) / picked)];
  await page.goto("about:blank");
  await page.goto(`${host.address}learn.html#${link.split("#")[1]}`);
  await page.locator("#hint").waitFor();
  if (!(await play(played)).includes("loses")) throw new Error(`${played} was not refuted in ${link}`);
  await page.evaluate(click, "#retry");
  for (let [line, cell] = [link, winning_moves[0]]; ;) {
    const words = await play(cell);
    if (await page.isVisible("#next")) break;
    const reply = /^Right\. \w+ answers (\w+)/.exec(words)?.[1];
    if (!reply) throw new Error(`${cell} was not accepted in ${line}: ${words}`);
    line += cell + reply;
    [cell] = native("solve", line, "--threads", "1").line;
  }
  process.stderr.write(`\r${index + 1} of ${picked} puzzles`);
}
console.log(`\n${waits.length} moves in ${picked} puzzles, each after ${thought} s of thought`);
for (const [name, times] of Object.entries({ "wait for a reply": waits, "CPU time of a reply": work })) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  const [median, high, most] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  const within = (100 * sorted.filter((time) => time <= TARGET_MS).length) / sorted.length;
  console.log(
    `${name}: median ${median} ms, 95% ${high} ms, most ${most} ms; ${within.toFixed(1)}% within ${TARGET_MS} ms`,
  );
}
await Promise.all([browser.close(), host.stop()]);
