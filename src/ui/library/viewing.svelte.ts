// Which collection the Library shows. It stays the same through Back, Forward and a reload, and never
// gives way to another without a word.

import type { Collection } from '../../library/collection.ts';
import { readItem, writeItem } from '../../platform/browser/web-storage.ts';
import type { Session } from '../session/session.ts';

const KEY = 'citeloop.viewed';

export class Viewing {
  /** Null while a new collection is being started, and undefined until one has been shown. */
  id: string | null | undefined = $state(readItem('sessionStorage', KEY) ?? undefined);
  /** As it was last seen, for when it is gone. */
  name: string = $state('');

  constructor(private readonly session: Session) {}

  get shown(): Collection | undefined {
    const { library } = this.session;
    return this.id === undefined
      ? (library.chosen ?? library.collections[0])
      : library.find(this.id);
  }

  get isGone(): boolean {
    return typeof this.id === 'string' && !this.shown;
  }

  show(id: string | null): void {
    this.id = id;
    this.name = this.shown?.name ?? '';
    writeItem('sessionStorage', KEY, id);
  }
}
