/** @file The real program in a real browser. `PARLOR` names the program, and `CHROMIUM` the browser. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const PARLOR = process.env.PARLOR ?? "target/debug/parlor";
const onPath = process.env.PATH?.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
after(() => browser.close());

class Server {
  address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** Starts on a free port the first time, and on the same one afterwards. */
  async start() {
    const port = this.address ? new URL(this.address).port : "0";
    const child = spawn(PARLOR, ["web", "--no-open", "--port", port, "--threads", "1"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#process = child;
    for await (const line of createInterface(child.stdout)) return void (this.address = line);
    assert.fail("the server printed no address");
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}

/**
 * A test with a server and a browser profile of its own. Any error on the console fails it.
 * @param {string} name
 * @param {string} path
 * @param {(page: Page, server: Server) => Promise<void>} body
 * @param {{width?: number, allowed?: RegExp, skip?: string | false}} options
 */
export function visit(name, path, body, { width = 1280, allowed, skip } = {}) {
  test(name, { skip }, async (context) => {
    const server = new Server();
    const profile = await browser.newContext({ viewport: { width, height: 800 } });
    context.after(() => profile.close().then(() => server.stop()));
    await server.start();
    /** @type {string[]} */
    const errors = [];
    profile.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()),
    );
    profile.on("weberror", (error) => errors.push(String(error.error().stack)));
    profile.on(
      "request",
      (request) => request.url().startsWith(server.address) || errors.push(`asked for ${request.url()}`),
    );
    const page = await profile.newPage();
    await page.goto(server.address + path);
    await body(page, server).finally(() =>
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
