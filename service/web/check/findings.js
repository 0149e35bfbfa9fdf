// What one check can find.

/** @param {string} text @returns {Finding} */
export const passed = (text) => ({ state: "passed", text });
/** @param {string} text @returns {Finding} */
export const failed = (text) => ({ state: "failed", text });
/** The view is at fault, and the log may be sound. @param {string} text @returns {Finding} */
export const misreported = (text) => ({ state: "failed", ofView: true, text });
/** A check that was due and could not be made. @param {string} why for the headline @param {string} text
 * @returns {Finding} */
export const blocked = (why, text) => ({ state: "blocked", why, text });
/** @param {string} text @returns {Finding} */
export const unchecked = (text) => ({ state: "unchecked", text });

export const NO_HASHES = "this browser checks hashes and signatures only over HTTPS";
export const NO_SIGNATURES = "this browser cannot check signatures";
export const UNKNOWN_KEY = "a signature is by a key that the server does not list";
