/** @file All that the browser keeps, as one file, and the warning that the browser keeps no more. */

import { askFirst, button, download, find, input, part } from "./dom.js";
import { Refusal, report } from "./refusal.js";
import { announceOutsideChange, keep, keysStarting, onTrouble, recall, recallText } from "./storage.js";
import { newKey, workKeys } from "./work.js";

const FORMAT = "parlor-backup";
const VERSION = 1;
/** Several times what any browser stores. */
const MAX_MEGABYTES = 32;
/** The end of a key of which a kind has many. */
const RANDOM_END = /[\da-f]+(-[\da-f]+){3,}$/;
const TROUBLES = {
  full: "This browser's storage is full, so your latest work is not kept. Delete old games, or export.",
  blocked: "This browser blocks storage, so your work lasts only until you leave this page.",
};

function exportAll() {
  const items = Object.fromEntries(keysStarting("").map((key) => [key, recall(key, null)]));
  const day = new Date().toISOString().slice(0, 10);
  download(`parlor-${day}.json`, JSON.stringify({ format: FORMAT, version: VERSION, items }));
}

/**
 * @param {File} file
 * @returns {Promise<Record<string, unknown>>}
 */
async function read(file) {
  if (file.size > MAX_MEGABYTES << 20) throw new Refusal(`An export is smaller than ${MAX_MEGABYTES} MB.`);
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT || !(backup.items instanceof Object))
    throw new Refusal("This is not a whole file from Export. Nothing was changed.");
  if (backup.version !== VERSION) throw new Refusal("This file is from a later Parlor. Nothing was changed.");
  return backup.items;
}

/**
 * Adds a piece of work with its attachments. If the browser has another version of it, both are kept.
 * @param {string} key
 * @param {Record<string, unknown>} items
 * @returns {boolean} Whether it was new.
 */
function add(key, items) {
  const start = key.replace(RANDOM_END, "");
  const twin = workKeys(start).find((own) => recallText(own) === JSON.stringify(items[key]));
  const home = twin ?? (recall(key, null) === null ? key : newKey(start));
  for (const name of Object.keys(items).filter((name) => name === key || name.startsWith(`${key}/`))) {
    const target = home + name.slice(key.length);
    if (recall(target, null) === null) keep(target, items[name]);
  }
  return !twin;
}

/** @param {File} file */
async function importAll(file) {
  const items = await read(file);
  const keys = Object.keys(items).filter((key) => !key.includes("/") && items[key] !== null);
  const pieces = keys.filter((key) => RANDOM_END.test(key));
  const added = pieces.filter((key) => add(key, items)).length;
  const others = keys.filter(
    (key) => !pieces.includes(key) && recallText(key) !== JSON.stringify(items[key]),
  );
  const clashes = others.filter((key) => recall(key, null) !== null);
  const question =
    "The file has other dice, practice, scores or settings than this browser. Use those of the file?";
  const replaces = clashes.length > 0 && (await askFirst(question, "Use the file's", "Keep mine"));
  for (const key of others) if (replaces || !clashes.includes(key)) keep(key, items[key]);
  announceOutsideChange();
  return `Imported: ${added} new, and ${pieces.length - added} already here.`;
}

/** @param {string} text */
const tell = (text) => void (part("backup-result").textContent = text);

button("backup").addEventListener("click", () => {
  tell("");
  find("backup-dialog", HTMLDialogElement).showModal();
});
button("export").addEventListener("click", exportAll);
button("rescue").addEventListener("click", exportAll);
button("import").addEventListener("click", () => input("backup-file").click());
input("backup-file").addEventListener("change", () => {
  const file = input("backup-file").files?.item(0);
  if (file) importAll(file).then(tell, (error) => report(error, tell));
  input("backup-file").value = "";
});
onTrouble((trouble) => {
  part("unkept").hidden = !trouble;
  const text = trouble ? TROUBLES[trouble] : "";
  if (part("unkept-reason").textContent !== text) part("unkept-reason").textContent = text;
});
