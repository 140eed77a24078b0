/**
 * @file The library's database. What a full or blocked storage refuses waits in memory, where it can still be
 * read and exported, and goes with the next write.
 */

import { announceOutsideChange, troubleOf, warn } from "../storage.js";
import { openDB } from "../vendor/idb.js";

/** @import { IDBPDatabase } from "../vendor/idb.js" */
/**
 * `works` has the current state of each piece of work, under its id. The keys of the others start with that id
 * and a slash.
 * @typedef {"works" | "versions" | "bodies" | "notes"} Store
 */
/** @typedef {[store: Store, key: string, value: any]} Entry An undefined value erases the key. */

/** @type {Store[]} */
const STORES = ["works", "versions", "bodies", "notes"];

const otherTabs = new BroadcastChannel("parlor");
/** @type {Map<string, Entry>} What is not yet known to be stored. */
const waiting = new Map();
let isRefused = false;
/** @type {IDBPDatabase | null} */
let database = null;
let connected = connect();

async function connect() {
  const drop = () => (database = null);
  try {
    database = await openDB("parlor", 1, {
      upgrade(fresh) {
        const [works] = STORES.map((store) => fresh.createObjectStore(store));
        works.createIndex("shelf", ["shelf", "shelved"]);
        works.createIndex("line", "card.identity.line");
      },
      blocking: () => (database?.close(), drop()),
      terminated: () => (drop(), (connected = connect())),
    });
  } catch {
    // The first write says that storage is blocked.
  }
}

/**
 * Stores all of the entries, or rejects and stores none.
 * @param {Entry[]} entries
 */
export async function writeOrFail(entries) {
  if (!database) await connected;
  if (!database) throw new DOMException("The database cannot be opened.", "SecurityError");
  const transaction = database.transaction([...new Set(entries.map(([store]) => store))], "readwrite");
  const requests = entries.map(([store, key, value]) =>
    value === undefined
      ? transaction.objectStore(store).delete(key)
      : transaction.objectStore(store).put(value, key),
  );
  // Without this, leaving the page before the next turn of the event loop would abort it.
  transaction.commit();
  // Chromium may never answer the requests of a transaction that it refuses, and only its abort tells the cause.
  void Promise.allSettled([...requests, transaction.done]);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export const tellOtherTabs = () => otherTabs.postMessage(null);

/**
 * Reads see the entries at once.
 * @param {Entry[]} entries
 * @returns {Promise<boolean>} Whether the browser has stored them.
 */
export async function write(entries, { isNews = true } = {}) {
  for (const entry of entries) waiting.set(`${entry[0]} ${entry[1]}`, entry);
  const all = [...waiting];
  try {
    if (all.length) await writeOrFail(all.map(([, entry]) => entry));
  } catch (error) {
    isRefused = true;
    warn("library", troubleOf(error));
    return false;
  }
  for (const [name, entry] of all) if (waiting.get(name) === entry) waiting.delete(name);
  if (isNews || isRefused) tellOtherTabs();
  isRefused = false;
  warn("library", null);
  return true;
}

/**
 * Erases keys for good. That takes a transaction of its own, since it must work when the storage is full.
 * @param {[Store, string][]} keys
 */
export async function erase(keys) {
  for (const [store, key] of keys) waiting.delete(`${store} ${key}`);
  await connected;
  if (database && keys.length) await writeOrFail(keys.map(([store, key]) => [store, key, undefined]));
  await write([]);
}

/**
 * @param {Store} store
 * @param {string} key
 * @returns {Promise<any>}
 */
export async function read(store, key) {
  await connected;
  const stored = await database?.get(store, key);
  return waiting.get(`${store} ${key}`)?.[2] ?? stored;
}

/**
 * What a query finds, together with the waiting values that it would find.
 * @param {Store} store
 * @param {(database: IDBPDatabase) => Promise<[string, any][]>} query
 * @param {(value: any, key: string) => boolean} fits
 * @returns {Promise<Map<string, any>>}
 */
export async function search(store, query, fits) {
  await connected;
  const found = new Map(database ? await query(database) : []);
  for (const [home, key, value] of waiting.values()) {
    if (home === store && fits(value, key)) found.set(key, value);
    else if (home === store) found.delete(key);
  }
  return found;
}

/**
 * The values whose keys start so, in the order of their keys.
 * @param {Store} store
 * @param {string} start
 * @returns {Promise<[string, any][]>}
 */
export async function readStarting(store, start) {
  const range = IDBKeyRange.bound(start, `${start}\uffff`);
  /** @param {IDBPDatabase} database */
  const query = async (database) => {
    const { store: opened } = database.transaction(store);
    const [keys, values] = await Promise.all([opened.getAllKeys(range), opened.getAll(range)]);
    return keys.map((key, index) => /** @type {[string, any]} */ ([key, values[index]]));
  };
  const found = await search(store, query, (_, key) => key.startsWith(start));
  return [...found].sort(([one], [other]) => (one < other ? -1 : 1));
}

otherTabs.onmessage = announceOutsideChange;
window.addEventListener("beforeunload", (event) => isRefused && event.preventDefault());
