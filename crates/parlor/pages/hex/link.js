/** @file The game in the address, in HexWorld's notation. A link never replaces a game of the visitor's own. */

import { fragment, ownKey, showAddress } from "../address.js";
import { notify, sentence } from "../dom.js";
import { ask } from "../requests.js";
import { TWO_PEOPLE, begin, game, onChange, resume } from "./game.js";
import { startFirstGame } from "./play.js";
import * as saves from "./saves.js";

/** @import { View } from "./game.js" */

/**
 * Whether a game came by link, and this record holds all of it and more moves. So a game that is sent
 * to and fro stays one game in the list.
 * @param {saves.SavedGame} saved
 * @param {View} view
 */
const goesOnIn = ({ isFromLink, at }, view) =>
  isFromLink && view.at.sgf.startsWith(at.sgf.trimEnd().slice(0, -1));

/** Puts on the table the game that the address names, if it names one. */
export async function openAddress() {
  const own = ownKey();
  if (own && saves.takeOrBlank(own)) return resume(own);
  if (!fragment()) return;
  if (fragment() === "first-game") return startFirstGame();
  const known = saves.entries().find(({ key }) => saves.placeIn(key).fragment === fragment());
  if (known) return resume(known.key);

  /** @type {import("./open.js").Opened} */
  const { view, notes } = await ask("hex/open/1", new Blob([`https://hexworld.org/board/#${fragment()}`]));
  const mode = view.may.play && view.at.depth === view.steps.length ? "play" : "analyse";
  const earlier = saves.entries().find(({ saved }) => goesOnIn(saved, view));
  begin(view, mode, { seating: TWO_PEOPLE, isFromLink: true }, earlier?.key);
  if (notes.length) notify(notes.map(sentence).join(" "));
}

onChange(() => showAddress(game.view.fragment ?? "", game.key));
