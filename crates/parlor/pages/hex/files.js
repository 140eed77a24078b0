/** @file Opening games from text, files and the saved games, and saving them. */

import { button, fill, find, html, input, notify, part, sentence } from "../dom.js";
import { Refusal } from "../refusal.js";
import { ask } from "../requests.js";
import { TWO_PEOPLE, begin, game, inTurn, resume } from "./game.js";
import * as saves from "./saves.js";

/** @typedef {{view: import("./game.js").View, games: number, notes: string[]}} Opened */
/** @typedef {{text: string, notes: string[]}} Saved */

/** The server's limit. It hangs up on more, which a browser reports only as a broken connection. */
const MAX_MEGABYTES = 2;

const openDialog = find("open-dialog", HTMLDialogElement);
const saveDialog = find("save-dialog", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);
/** @type {Blob | null} A text of several games, while the player picks one. */
let archive = null;

/**
 * @param {Blob} source
 * @param {number} [number] Which of its games.
 */
function open(source, number) {
  const read = async () => {
    if (source.size > MAX_MEGABYTES << 20)
      throw new Refusal(`The page opens files of up to ${MAX_MEGABYTES} MB.`);
    /** @type {Opened} */
    const { view, games, notes } = await ask(`hex/open/${number ?? 1}`, source);
    if (games > 1 && !number) return askWhich(source, games);
    begin(view, { mode: view.steps.length ? "review" : "analyse", seating: TWO_PEOPLE });
    openDialog.close();
    pasted.value = "";
    if (notes.length) notify(notes.map(sentence).join(" "));
  };
  inTurn(read, (reason) => (openDialog.open ? (part("open-error").textContent = reason) : notify(reason)));
}

/**
 * @param {Blob | null} source
 * @param {number} games
 */
function askWhich(source, games) {
  if (source && !openDialog.open) offerOpen();
  archive = source;
  part("which").hidden = !source;
  part("which-label").textContent = `This holds ${games} games. Which one?`;
  part("open-error").textContent = "";
  Object.assign(input("game-number"), { max: games, value: 1, disabled: !source });
  input("game-number").focus();
}

function showSaves() {
  const others = saves.entries().filter(({ key, isBlank }) => key !== game.key && !isBlank);
  const rows = others.map((entry) => {
    const day = new Date(entry.changed).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    const take = () => inTurn(() => resume(entry).finally(() => openDialog.close()));
    const remove = () => {
      if (confirm(`Remove this game for good?\n${entry.title}`)) saves.remove(entry.key);
      showSaves();
    };
    return html(
      "div",
      { class: "saved" },
      html(
        "button",
        { type: "button", class: "entry", click: take },
        html("span", { class: "rest" }, entry.title),
        html("span", { class: "faint" }, day),
      ),
      html(
        "button",
        { type: "button", class: "quiet icon", "aria-label": `Remove ${entry.title}`, click: remove },
        "×",
      ),
    );
  });
  part("saves-title").hidden = part("saves").hidden = !rows.length;
  fill(part("saves"), ...rows);
}

export function offerOpen() {
  askWhich(null, 0);
  showSaves();
  openDialog.showModal();
}

/**
 * @param {object} format
 * @returns {Promise<Saved>}
 */
const written = (format) => ask("hex/save", { at: game.view.at, wish: format });

export function offerSave() {
  button("save-review").hidden = !game.reviewed?.sgf;
  button("copy").textContent = "Copy the link";
  input("link").value = part("link-notes").textContent = "";
  saveDialog.showModal();
  const showLink = async () => {
    const { text, notes } = await written({ kind: "link" });
    input("link").value = text;
    part("link-notes").textContent = notes.map(sentence).join(" ");
  };
  inTurn(showLink, (reason) => (part("link-notes").textContent = reason));
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  saveDialog.close();
}

button("open").addEventListener("click", offerOpen);
button("browse").addEventListener("click", () => input("file").click());
input("file").addEventListener("change", () => {
  const file = input("file").files?.item(0);
  if (file) open(file);
  input("file").value = "";
});
pasted.addEventListener("input", () => askWhich(null, 0));
part("open-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (archive) open(archive, input("game-number").valueAsNumber || 1);
  else open(new Blob([pasted.value]));
});

document.addEventListener("paste", ({ clipboardData }) => {
  const [file, text] = [clipboardData?.files.item(0), clipboardData?.getData("text")];
  if (!document.querySelector("dialog[open]") && (file || text)) open(file ?? new Blob([text ?? ""]));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files.item(0) ?? new Blob([event.dataTransfer?.getData("text") ?? ""]));
});

button("save").addEventListener("click", offerSave);
button("save-sgf").addEventListener("click", () => download("hex.sgf", game.view.at.sgf));
button("save-review").addEventListener("click", () => download("hex-review.sgf", game.reviewed?.sgf ?? ""));
button("save-svg").addEventListener("click", () =>
  inTurn(async () =>
    download("hex.svg", (await written({ kind: "svg", numbers: input("numbers").checked })).text),
  ),
);
button("copy").addEventListener("click", async () => {
  input("link").select();
  const copied = navigator.clipboard.writeText(input("link").value);
  button("copy").textContent = await copied.then(
    () => "Copied",
    () => "Press Ctrl-C",
  );
});
