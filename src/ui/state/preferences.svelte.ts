// The visitor's choices, kept across visits where the browser allows it.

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

  /** Only the changed fields are written, so that two tabs do not undo each other. */
  change(fields: Partial<Preferences>): void {
    this.saved = { ...this.saved, ...fields };
    attempt(() =>
      localStorage.setItem(PREFERENCES_KEY, JSON.stringify({ ...stored(), ...fields })),
    );
  }

  changeKey(key: string): void {
    this.key = key;
    attempt(() => sessionStorage.setItem(KEY_ITEM, key));
  }
}

export const choices = new Choices();
