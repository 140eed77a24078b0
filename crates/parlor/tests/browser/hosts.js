/** @file What serves the pages: `parlor web`, or a plain static host with the site in a sub-folder. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

export const PARLOR = process.env.PARLOR ?? "target/debug/parlor";

/** A browser insists on these. The host knows no others, not even that of WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const SUB_FOLDER = "/some/folder/";

/** Both kinds start on a free port the first time, and on the same one afterwards. */
const portOf = (address) => (address ? Number(new URL(address).port) : 0);

export class Server {
  address = "";
  #process;

  async start() {
    const flags = ["--no-open", "--port", String(portOf(this.address)), "--threads", "1"];
    this.#process = spawn(PARLOR, ["web", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.#process.stdout)) return void (this.address = line);
    assert.fail("the server printed no address");
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }
}

export class StaticHost {
  address = "";
  /** The file at a path within the site. A test may put another function here. */
  read;
  #server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, this.address);
    const name = pathname.slice(SUB_FOLDER.length) || "index";
    const file = extname(name) ? name : `${name}.html`;
    const content = pathname.startsWith(SUB_FOLDER) && (await this.read(file).catch(() => null));
    if (!content) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" })
      .end(content);
  });

  constructor(folder) {
    this.read = (file) => readFile(join(folder, file));
  }

  async start() {
    await once(this.#server.listen(portOf(this.address), "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.#server.address().port}${SUB_FOLDER}`;
  }

  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
