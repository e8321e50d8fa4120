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
  };
}
