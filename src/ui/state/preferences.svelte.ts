// The visitor's choices, kept across visits where the browser allows it. The Library's database holds
// them, and local storage a copy that can be read before the first paint.

import { reading, writing } from '../../storage/library-db.ts';
import { parsePreferences, PREFERENCES_KEY, type Preferences } from '../../storage/preferences.ts';

const KEY_ITEM = 'citeloop.endpoint-key';

/** Browsers set to block site data throw on any use of storage. Choices then last for the visit. */
function attempt<T>(act: () => T): T | null {
  try {
    return act();
  } catch {
    return null;
  }
}

function stored(): Preferences {
  return parsePreferences(attempt(() => localStorage.getItem(PREFERENCES_KEY)));
}

class Choices {
  saved: Preferences = $state.raw(stored());
  /** Forgotten when the tab closes. */
  key: string = $state(attempt(() => sessionStorage.getItem(KEY_ITEM)) ?? '');

  constructor() {
    if (attempt(() => localStorage.getItem(PREFERENCES_KEY))) return;
    const untouched = this.saved;
    reading(['settings'], (tx) => tx.objectStore('settings').get('preferences')).then(
      (kept) => kept && this.saved === untouched && this.change(parsePreferences(kept)),
      () => undefined,
    );
  }

  /** Only the changed fields are written, so that two tabs do not undo each other. */
  change(fields: Partial<Preferences>): void {
    this.saved = { ...this.saved, ...fields };
    const json = JSON.stringify({
      ...(attempt(() => localStorage.length) ? stored() : this.saved),
      ...fields,
    });
    attempt(() => localStorage.setItem(PREFERENCES_KEY, json));
    writing(['settings'], (tx) => tx.objectStore('settings').put(json, 'preferences')).catch(
      () => undefined,
    );
  }

  changeKey(key: string): void {
    this.key = key;
    attempt(() => sessionStorage.setItem(KEY_ITEM, key));
  }
}

export const choices = new Choices();
