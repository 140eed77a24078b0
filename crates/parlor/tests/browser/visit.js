/** @file The real pages in a real browser: those of `parlor web`, or the site in the folder that `SITE` names. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { Server, StaticHost } from "./hosts.js";

/** @import { Page } from "playwright-core" */

const { SITE } = process.env;
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** What browsers log when the host is gone. The last is Firefox's, for a download that a page is left in. */
export const OFFLINE =
  /fetching the script|ERR_CONNECTION_REFUSED|engine\.wasm’\. A ServiceWorker intercepted/;

// The first test starts it: in a file with no test to run, nothing would close it.
let browser;
after(() => browser?.close());

/**
 * A test with a host and a browser profile of its own. Any error on the console fails it, and so does
 * a request to another host.
 * @param {string} name
 * @param {string} path
 * @param {(page: Page, host: Server | StaticHost, newVisitor: () => Promise<Page>) => Promise<void>} body
 * @param {{width?: number, height?: number, hasTouch?: boolean, allowed?: RegExp, skip?: string | false, only?: "server" | "site"}} options
 */
export function visit(name, path, body, { width = 1280, height = 800, hasTouch, allowed, skip, only } = {}) {
  if (only && only !== (SITE ? "site" : "server")) return;
  test(name, { skip }, async (context) => {
    browser ??= await launch();
    const [host, errors] = [SITE ? new StaticHost(SITE) : new Server(), []];
    const newVisitor = async () => {
      const profile = await browser.newContext({ viewport: { width, height }, hasTouch });
      context.after(() => profile.close());
      profile.setDefaultTimeout(PATIENCE_MS);
      profile.on("console", (said) => ["error", "warning"].includes(said.type()) && errors.push(said.text()));
      profile.on("weberror", (error) => errors.push(String(error.error().stack)));
      profile.on(
        "request",
        (sent) => sent.url().startsWith(host.address) || errors.push(`asked for ${sent.url()}`),
      );
      return profile.newPage();
    };
    await host.start();
    context.after(() => host.stop());
    const page = await newVisitor();
    await page.goto(host.address + path);
    await body(page, host, newVisitor).finally(() =>
      assert.deepEqual(
        errors.filter((error) => !allowed?.test(error)),
        [],
      ),
    );
  });
}

/**
 * Waits until an element has this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export async function reads(page, selector, text) {
  try {
    await page.locator(selector, { hasText: text }).first().waitFor();
  } catch {
    assert.fail(
      `${selector} should read ${text}, but reads ${await page.locator(selector).allTextContents()}`,
    );
  }
}

/**
 * @param {Page} page
 * @param {{opponent: string, size: string, side?: string, swap?: boolean}} terms
 */
export async function newGame(page, { opponent, size, side, swap = false }) {
  await reads(page, "#status", /./);
  await page.click("#new");
  await page.selectOption("#opponent", opponent);
  await page.selectOption("#size", size);
  if (side) await page.check(`[name=side][value=${side}]`);
  await page.setChecked("#swap-rule", swap);
  await page.click("#new-form .primary");
  await page.locator("#new-dialog").waitFor({ state: "hidden" });
}

/**
 * Opens a Hex game through the dialog.
 * @param {Page} page
 * @param {string} text
 */
export async function openGame(page, text) {
  await page.locator("#board .cell").first().waitFor();
  await page.click("#open");
  await page.fill("#pasted", text);
  await page.click("#open-form .primary");
  await page.locator("#open-dialog").waitFor({ state: "hidden" });
}

/**
 * @param {Page} page
 * @param {string} cell
 */
export const clickCell = (page, cell) => page.click(`[data-cell="${cell}"]`);

/**
 * The cells that have a kind of mark, in order.
 * @param {Page} page
 * @param {string} selector
 */
export function marked(page, selector) {
  return page
    .locator(`#board ${selector}`)
    .evaluateAll((marks) => marks.map((mark) => mark.dataset.at).sort());
}

/**
 * How far right and down it is on the screen from one cell to another.
 * @param {Page} page
 * @param {string[]} cells
 */
export async function way(page, ...cells) {
  const [from, to] = await Promise.all(
    cells.map((cell) => page.locator(`[data-cell="${cell}"]`).boundingBox()),
  );
  return [to.x - from.x, to.y - from.y];
}

/**
 * Changes the board's colours, layout or guides.
 * @param {Page} page
 * @param {string[]} labels Of the controls to click.
 */
export async function setBoard(page, ...labels) {
  await page.click("#appearance");
  for (const label of labels)
    await page.locator("#appearance-dialog").getByLabel(label, { exact: true }).click();
  await page.keyboard.press("Escape");
}

/** @param {Page} page */
export async function review(page) {
  await page.click("#review-start");
  await reads(page, "#summary", "Blunders");
  await page.locator("#review-work").waitFor({ state: "hidden" });
}

/**
 * The text of the file that a button downloads.
 * @param {Page} page
 * @param {string} button
 */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path(), "utf8");
}
