// The visitor's choices, kept across visits where the browser allows it. The Library's database holds
// them, and local storage a copy that can be read before the first paint.

import { parsePreferences, PREFERENCES_KEY, type Preferences } from '../../library/preferences.ts';
import { reading, writing } from '../../platform/browser/library-db.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';

const KEY_ITEM = 'citeloop.endpoint-key';

function stored(): string | null {
  return readItem('localStorage', PREFERENCES_KEY);
}

export class PreferenceStore {
  saved: Preferences = $state.raw(parsePreferences(stored()));
  /** Forgotten when the tab closes. */
  key: string = $state(readItem('sessionStorage', KEY_ITEM) ?? '');

  constructor() {
    if (stored()) return;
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
      ...(stored() ? parsePreferences(stored()) : this.saved),
      ...fields,
    });
    writeItem('localStorage', PREFERENCES_KEY, json);
    writing(['settings'], (tx) => tx.objectStore('settings').put(json, 'preferences')).catch(
      () => undefined,
    );
  }

  changeKey(key: string): void {
    this.key = key;
    writeItem('sessionStorage', KEY_ITEM, key);
  }
}
