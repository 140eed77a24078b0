/**
 * @file The games that this browser keeps. The record is the work. Its name, its reviews and the place
 * last shown are attachments, so that no undo takes them away and no tab that only looks writes a record.
 */

import { keep, keepInTab, keysStarting, recall, recallInTab } from "../storage.js";
import { newKey as newWorkKey, workKeys } from "../work.js";

/** @import { Bookmark, Mode, Seating } from "./game.js" */
/** @import { Reviewed } from "./review.js" */
/**
 * @typedef {object} SavedGame
 * @property {number} changed When the record last did.
 * @property {Bookmark} at Where it did.
 * @property {Seating} seating
 * @property {string} [setUp] The SGF of the position, if the game began under Set up.
 * @property {boolean} [isFromLink]
 */
/**
 * @typedef {object} Place
 * @property {Mode} mode
 * @property {number} seen
 * @property {string[]} [line] Without it, the place is that of the last change.
 * @property {number} [depth]
 * @property {boolean} [isLatest]
 * @property {string | null} [fragment]
 */

const START = "hex.game.";

export const newKey = () => newWorkKey(START);

/**
 * Version 0.1 kept a game, its review and its place in one entry. That is rewritten only once the
 * attachments are stored, so a full storage loses nothing.
 * @param {string} key
 * @param {{changed: number, isBlank?: boolean, sitting: SavedGame & {mode: Mode, reviewed?: Reviewed, isSetUp?: boolean}}} entry
 * @returns {SavedGame | null}
 */
function upgrade(key, { changed, isBlank, sitting: { at, seating, mode, reviewed, isSetUp } }) {
  const setUp = isSetUp ? at?.sgf : undefined;
  const saved = isBlank && !at?.sgf?.includes("C[") ? null : { changed, at, seating, setUp };
  if (saved && !recall(`${key}/place`, null)) keep(`${key}/place`, { mode, seen: changed });
  if (!reviewed?.steps || keepReview(key, { ...reviewed, setUp })) keep(key, saved);
  return saved;
}

/**
 * @param {string} key
 * @returns {SavedGame | null}
 */
export function take(key) {
  const stored = recall(key, /** @type {any} */ (null));
  const saved = stored?.sitting ? upgrade(key, stored) : stored;
  return typeof saved?.at?.sgf === "string" && saved.seating ? saved : null;
}

/** The one changed last comes first. */
export function entries() {
  return workKeys(START)
    .flatMap((key) => {
      const saved = take(key);
      return saved ? [{ key, saved }] : [];
    })
    .sort((a, b) => b.saved.changed - a.saved.changed);
}

/**
 * This tab's game. While that is blank, it is kept only here.
 * @returns {{key: string, place: Place, blank?: SavedGame} | null}
 */
const inTab = () => recallInTab("hex.table", null);

/** @param {string} key */
export const takeOrBlank = (key) => take(key) ?? (inTab()?.key === key ? inTab()?.blank : null);

/**
 * @param {string} key
 * @returns {Place}
 */
export function placeIn(key) {
  const tab = inTab();
  return tab?.key === key ? tab.place : recall(`${key}/place`, { mode: "analyse", seen: 0 });
}

/**
 * @param {string} key
 * @param {Place} place
 * @param {SavedGame} [blank]
 */
export function keepPlace(key, place, blank) {
  keepInTab("hex.table", { key, place, blank });
  if (take(key)) keep(`${key}/place`, place);
}

/** The key of this tab's game. */
export function own() {
  const key = inTab()?.key;
  return key && takeOrBlank(key) ? key : undefined;
}

/** The key of this tab's game, or else of the one seen last. */
export const current = () =>
  own() ?? entries().sort((a, b) => placeIn(b.key).seen - placeIn(a.key).seen)[0]?.key;

/** @param {string} key */
export const nameOf = (key) => String(recall(`${key}/name`, ""));

/**
 * @param {string} key
 * @param {string} name
 */
export const rename = (key, name) => keep(`${key}/name`, name.trim() || null);

/**
 * @param {string} key
 * @returns {Reviewed[]} One for each line that was reviewed.
 */
export function reviewsOf(key) {
  return keysStarting(`${key}/review `)
    .sort()
    .map((name) => recall(name, /** @type {any} */ (null)))
    .filter((reviewed) => Array.isArray(reviewed?.steps) && Array.isArray(reviewed.review?.moves));
}

/**
 * A rough review never replaces a finished one of the same line.
 * @param {string} key
 * @param {Reviewed} reviewed
 * @returns {boolean} Whether the browser has stored it.
 */
export function keepReview(key, reviewed) {
  const name = `${key}/review ${reviewed.steps.map(({ label }) => `${label} `).join("")}`;
  const earlier = recall(name, /** @type {Reviewed | null} */ (null));
  return Boolean(!reviewed.sgf && earlier?.sgf && earlier.setUp === reviewed.setUp) || keep(name, reviewed);
}
