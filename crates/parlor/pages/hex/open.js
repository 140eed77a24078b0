/** @file Opening games from text and files. */

import { button, fill, find, html, input, isInField, notify, part, sentence } from "../dom.js";
import { Refusal } from "../refusal.js";
import { ask } from "../requests.js";
import { offerReview } from "./archive.js";
import { TWO_PEOPLE, begin, inTurn } from "./game.js";
import { showLibrary } from "./library.js";
import * as saves from "./saves.js";
import { card, words } from "./summary.js";
import { counted } from "./words.js";

/** @import { Listed } from "./summary.js" */
/** @typedef {{view: import("./game.js").View, notes: string[]}} Opened */

/** The server's limit. It hangs up on more, which a browser reports only as a broken connection. */
const MAX_MEGABYTES = 2;
const MOST_SHOWN = 100;

const openDialog = find("open-dialog", HTMLDialogElement);
const pickDialog = find("pick-dialog", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);

/** @param {string} reason */
function tell(reason) {
  if (pickDialog.open) part("pick-error").textContent = reason;
  else if (openDialog.open) part("open-error").textContent = reason;
  else notify(reason);
}

/**
 * @template T
 * @param {string} route
 * @param {Blob} source
 * @returns {Promise<T>}
 */
async function askAbout(route, source) {
  if (source.size > MAX_MEGABYTES << 20)
    throw new Refusal(`The page opens files of up to ${MAX_MEGABYTES} MB.`);
  return ask(route, source);
}

/** @param {Blob[]} sources */
function reviewAll(sources) {
  const nameOf = (/** @type {Blob} */ source) => (source instanceof File ? source.name : "the text");
  const files = sources.map((source) => ({
    name: nameOf(source),
    read: () => askAbout("hex/archive", source),
  }));
  inTurn(() => offerReview(files), tell);
}

/**
 * @param {Blob} source
 * @param {number} number Which of its games.
 */
async function read(source, number) {
  /** @type {Opened} */
  const { view, notes } = await ask(`hex/open/${number}`, source);
  pickDialog.close();
  openDialog.close();
  begin(view, view.steps.length ? "review" : "analyse", { seating: TWO_PEOPLE });
  pasted.value = "";
  if (notes.length) notify(notes.map(sentence).join(" "));
}

/**
 * @param {Blob} source
 * @param {Listed[]} games
 */
function offerPick(source, games) {
  const all = games.map((listed, index) => {
    const [title, facts] = words(listed);
    return { listed, number: index + 1, lines: [`${index + 1}. ${title}`, facts] };
  });
  const show = () => {
    const wanted = input("pick-filter")
      .value.toLowerCase()
      .replace(/(?<=\d)x(?=\d)/g, "×")
      .split(/\s+/);
    const found = all.filter(({ lines }) =>
      wanted.every((word) => lines.join(" ").toLowerCase().includes(word)),
    );
    const rows = found.slice(0, MOST_SHOWN).map(({ listed, number, lines }) => {
      const click = () => inTurn(() => read(source, number), tell);
      const entry = html(
        "button",
        { class: "entry", disabled: "problem" in listed, click },
        ...card(listed, lines),
      );
      return html("div", { class: "listed" }, entry);
    });
    fill(part("picks"), ...rows);
    const rest =
      found.length > MOST_SHOWN
        ? `And ${counted(found.length - MOST_SHOWN, "more game")}: type a name to find one.`
        : "";
    part("pick-rest").textContent = found.length ? rest : "No game matches.";
  };
  part("pick-title").textContent = `Which of ${counted(games.length, "game")}?`;
  input("pick-filter").value = part("pick-error").textContent = "";
  input("pick-filter").oninput = show;
  button("review-picks").onclick = () => reviewAll([source]);
  show();
  pickDialog.showModal();
}

/** @param {Blob} source */
function open(source) {
  inTurn(async () => {
    /** @type {Listed[]} */
    const games = await askAbout("hex/list", source);
    if (games.length > 1 && games.some((listed) => !("problem" in listed))) offerPick(source, games);
    else await read(source, 1);
  }, tell);
}

/**
 * @param {FileList | null | undefined} files
 * @param {string} [text] Stands in if there are none.
 */
function openAll(files, text) {
  if (files && files.length > 1) reviewAll([...files]);
  else open(files?.item(0) ?? new Blob([text ?? ""]));
}

export function offerOpen() {
  part("open-error").textContent = "";
  showLibrary();
  openDialog.showModal();
  // A keyboard on the screen would cover the list.
  if (matchMedia("(pointer: coarse)").matches) part("open-title").focus();
}

button("open").addEventListener("click", offerOpen);
button("browse").addEventListener("click", () => input("file").click());
input("file").addEventListener("change", () => {
  if (input("file").value) openAll(input("file").files);
  input("file").value = "";
});
button("review-saves").addEventListener("click", () => {
  const day = (/** @type {number} */ time) =>
    new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
  reviewAll(
    saves
      .entries()
      .map(({ key, saved }) => new File([saved.at.sgf], saves.nameOf(key) || day(saved.changed))),
  );
});
pasted.addEventListener("input", () => tell(""));
part("open-form").addEventListener("submit", (event) => {
  event.preventDefault();
  open(new Blob([pasted.value]));
});

document.addEventListener("paste", (event) => {
  const [file, text] = [event.clipboardData?.files.item(0), event.clipboardData?.getData("text")];
  if (!isInField(event) && !document.querySelector("dialog[open]") && (file || text))
    open(file ?? new Blob([text ?? ""]));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files.item(0);
  if (!file && event.target === part("comment")) return;
  event.preventDefault();
  openAll(event.dataTransfer?.files, event.dataTransfer?.getData("text"));
});
