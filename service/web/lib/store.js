// What this browser keeps: small things in localStorage, and receipts in IndexedDB.

/** @param {string} name @returns {any} */
export function recall(name) {
  return JSON.parse(localStorage.getItem(`hustings:${name}`) ?? "null");
}

/** @param {string} name @param {unknown} value null forgets it */
export function remember(name, value) {
  if (value === null) localStorage.removeItem(`hustings:${name}`);
  else localStorage.setItem(`hustings:${name}`, JSON.stringify(value));
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const opening = indexedDB.open("hustings", 1);
opening.onupgradeneeded = () =>
  opening.result.createObjectStore("receipts", { keyPath: ["match", "seq", "signature"] });
const database = outcome(opening);

/** By match, how many receipts have been kept since the page was loaded. @type {Map<string, number>} */
export const newReceipts = new Map();

/** @param {Api["Receipt"]} receipt */
export async function keepReceipt(receipt) {
  await outcome((await database).transaction("receipts", "readwrite").objectStore("receipts").put(receipt));
  newReceipts.set(receipt.match, (newReceipts.get(receipt.match) ?? 0) + 1);
}

/** @param {string} match @returns {Promise<Api["Receipt"][]>} in the order of their events */
export async function receiptsOf(match) {
  const range = IDBKeyRange.bound([match], [match, Infinity]);
  return outcome((await database).transaction("receipts").objectStore("receipts").getAll(range));
}
