// The browser's storage. It may be full or turned off, and the page must work all the same.

/** @typedef {"localStorage" | "sessionStorage"} Area A name, since even looking one up can fail. */

/**
 * Return the stored text, or null if there is none.
 * @param {Area} area
 * @param {string} key
 */
export function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Store text, and return whether that worked.
 * @param {Area} area
 * @param {string} key
 * @param {string} text
 */
export function write(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
