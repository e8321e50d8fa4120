// What outlasts a reload. A browser may refuse storage, as in a course page's frame, and then it
// lasts as long as the page does.

const STORAGE_PREFIX = "tank-harness ";

/** @param {"localStorage" | "sessionStorage"} kind */
export function memory(kind) {
  /** @type {Map<string, unknown>} */
  const fallback = new Map();
  return {
    /** @type {(key: string) => any} */
    get(key) {
      if (fallback.has(key)) return fallback.get(key);
      try {
        return JSON.parse(window[kind].getItem(STORAGE_PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @type {(key: string, value: unknown) => void} */
    set(key, value) {
      try {
        window[kind].setItem(STORAGE_PREFIX + key, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
    /** @param {string} key */
    remove(key) {
      fallback.delete(key);
      try {
        window[kind].removeItem(STORAGE_PREFIX + key);
      } catch {}
    },
    /** Those that will outlast the page. */
    keys() {
      try {
        const own = Object.keys(window[kind]).filter((key) => key.startsWith(STORAGE_PREFIX));
        return own.map((key) => key.slice(STORAGE_PREFIX.length));
      } catch {
        return [];
      }
    },
  };
}
