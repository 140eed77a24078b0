/** @file The list of the games that this browser keeps: opening, naming and deleting them. */

import { askFirst, fill, find, html, part, svg } from "../dom.js";
import { Refusal } from "../refusal.js";
import { ask } from "../requests.js";
import { discard } from "../work.js";
import { catchUp, game, inTurn, resume } from "./game.js";
import * as saves from "./saves.js";
import { card, words } from "./summary.js";

/** @import { Listed } from "./summary.js" */

const dialog = find("open-dialog", HTMLDialogElement);
/** @type {Map<string, Listed>} By SGF. */
const summaries = new Map();

/** @param {string} sgf */
async function summaryOf(sgf) {
  try {
    /** @type {Listed} */
    const listed = summaries.get(sgf) ?? (await ask("hex/list", new Blob([sgf])))[0];
    summaries.set(sgf, listed);
    return listed;
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
}

/**
 * @param {string} key
 * @param {number} changed
 * @param {Listed} listed
 */
function row(key, changed, listed) {
  const element = html("div", { class: "listed" });
  const [players, facts] = words(listed);
  const day = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const title = () => saves.nameOf(key) || players;
  const take = () =>
    inTurn(
      () => resume(key).then(() => dialog.close()),
      (reason) => (part("open-error").textContent = reason),
    );

  async function remove() {
    if (!(await askFirst(`Delete “${title()}” (${facts}) for good?`, "Delete"))) return;
    element.remove();
    part("saves").focus();
    await inTurn(() => (discard(key), catchUp()));
  }

  function rename() {
    const field = html("input", {
      type: "text",
      value: saves.nameOf(key),
      maxlength: 100,
      "aria-label": "Name of the game",
    });
    field.addEventListener("input", () => saves.rename(key, field.value));
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      finish();
    });
    const finish = () => {
      show();
      element.querySelector("button")?.focus();
    };
    fill(element, field, html("button", { click: finish }, "Done"));
    field.select();
    field.focus();
  }

  function show() {
    const lines = [title(), title() === players ? facts : `${players} · ${facts}`, day];
    const pencil = svg(
      "svg",
      { viewBox: "0 0 20 20" },
      svg("path", { d: "M4 16l1-4 8-8 3 3-8 8zM11 6l3 3" }),
    );
    fill(
      element,
      html(
        "button",
        { class: "entry", "aria-current": key === game.key, click: take },
        ...card(listed, lines),
      ),
      html(
        "button",
        { class: "quiet icon", "aria-label": `Name ${title()}`, title: "Name", click: rename },
        pencil,
      ),
      html(
        "button",
        { class: "quiet icon", "aria-label": `Delete ${title()}`, title: "Delete", click: remove },
        "×",
      ),
    );
  }

  show();
  return element;
}

/** Rows come one by one, the newest first, so a long list shows its top at once. */
export async function showLibrary() {
  const [entries, list] = [saves.entries(), html("div")];
  part("saves-title").hidden = !entries.length;
  part("saves").ariaBusy = "true";
  fill(part("saves"), list);
  for (const { key, saved } of entries) {
    list.append(row(key, saved.changed, await summaryOf(saved.at.sgf)));
    if (!list.isConnected) return;
  }
  part("saves").ariaBusy = "false";
}
