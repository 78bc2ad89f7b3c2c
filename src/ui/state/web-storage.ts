// Small values in local or session storage. Browsers that block site data throw on any use of it.

type Area = 'localStorage' | 'sessionStorage';

export function readItem(area: Area, key: string): string | null {
  try {
    return globalThis[area].getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the item. Where it cannot be stored, the caller's own copy lasts for the visit. */
export function writeItem(area: Area, key: string, value: string | null): void {
  try {
    if (value === null) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, value);
  } catch {
    return;
  }
}
