/** Undefined if there is none, or the browser refuses. */
export function readFromTab(key: string): unknown {
  try {
    const json = sessionStorage.getItem(key);
    return json === null ? undefined : JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Undefined removes it. False if the browser refuses, or has no room. */
export function writeToTab(key: string, value: unknown): boolean {
  try {
    sessionStorage.removeItem(key);
    if (value !== undefined) {
      sessionStorage.setItem(key, JSON.stringify(value));
    }
    return true;
  } catch {
    return value === undefined;
  }
}
