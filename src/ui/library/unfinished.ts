// A note, kept outside the database, of the work that is under way. If the tab is reloaded or dies,
// the note is left, and says what is missing.

import * as z from 'zod/mini';
import { parseStored } from '../../core/stored.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { keysWith, readItem, writeItem } from '../../platform/browser/web-storage.ts';

const PREFIX = 'citeloop.unfinished.';

const Note = z.object({
  version: z._default(z.literal(1), 1),
  /** By the id of their collection. */
  files: z._default(z.record(z.string(), z.array(z.string())), {}),
  backups: z._default(z.array(z.string()), []),
});
export type Unfinished = z.infer<typeof Note> & { key: string };

/** Those of this tab, since a page on plain HTTP has no locks. */
const own = new Set<string>();

export class WorkNote {
  readonly #key = PREFIX + newId();

  constructor() {
    own.add(this.#key);
    // Held for as long as the tab lives, which tells other tabs that the work is still going on.
    navigator.locks?.request(this.#key, () => new Promise(() => undefined)).catch(() => undefined);
  }

  /** Null when nothing is left to do. */
  write(left: Partial<Pick<Unfinished, 'files' | 'backups'>> | null): void {
    writeItem('localStorage', this.#key, left && JSON.stringify({ version: 1, ...left }));
  }
}

export async function leftUnfinished(): Promise<Unfinished[]> {
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  return keysWith(PREFIX)
    .filter((key) => !own.has(key) && !held.some(({ name }) => name === key))
    .map((key) => ({ ...parseStored(Note, readItem('localStorage', key)), key }));
}

export function forget({ key }: Unfinished): void {
  writeItem('localStorage', key, null);
}
