// The students who share this browser, and each one's work. Every change starts from what is stored, and
// other tabs follow it, so that no tab writes over another's.

import { LESSON_NAMES, type LessonName } from '../../lab/lessons/lessons.ts';
import {
  fromFirstVersion,
  parseSheet,
  parseStudent,
  type Sheet,
  type Student,
} from '../../lab/lessons/sheet.ts';
import { newId } from '../../platform/browser/library-db.ts';
import { keysWith, readItem, writeItem } from '../../platform/browser/web-storage.ts';

const STUDENT = 'citeloop.student.';
const LESSON = 'citeloop.lesson.';
/** In session storage, so that a new tab asks who is there. */
const AT_THE_KEYS = 'citeloop.student';
/** After so long without a change, someone else may have sat down at the same tab. */
const AWAY_MS = 45 * 60_000;

const sheetKey = (lesson: LessonName, id: string): string => `${LESSON}${lesson}.${id}`;

export class Students {
  /** What is stored, and anything that the browser refused to store. */
  #items: Record<string, string> = $state.raw({});
  #refused: Record<string, string> = $state.raw({});
  /** A new student has an id before anything is stored under it. */
  #id: string | null = $state(null);

  constructor() {
    this.#takeInFirstVersion();
    this.#read();
    addEventListener('storage', () => this.#read());
    this.#id =
      this.all.find(({ id }) => id === readItem('sessionStorage', AT_THE_KEYS))?.id ?? null;
  }

  /** On coming to the lessons. With nobody's work to keep apart, there is nothing to ask. */
  arrive(): void {
    if (Date.now() - Date.parse(this.current?.seen ?? '') > AWAY_MS) this.leave();
    if (!this.current && this.all.length === 0) this.add();
  }

  #read(): void {
    const wasStored = STUDENT + this.#id in this.#items;
    const keys = [STUDENT, LESSON].flatMap(keysWith);
    const stored = keys.map((key) => [key, readItem('localStorage', key) ?? '']);
    this.#items = { ...(Object.fromEntries(stored) as Record<string, string>), ...this.#refused };
    if (wasStored && !(STUDENT + this.#id in this.#items)) this.leave();
  }

  /** Returns whether the browser kept it. */
  #write(key: string, value: object): boolean {
    const text = JSON.stringify(value);
    const isKept = writeItem('localStorage', key, text);
    const others = Object.entries(this.#refused).filter(([other]) => other !== key);
    this.#refused = Object.fromEntries(isKept ? others : [...others, [key, text]]);
    return isKept;
  }

  /** Sheets with one name become one student's. */
  #takeInFirstVersion(): void {
    for (const lesson of LESSON_NAMES) {
      const stored = readItem('localStorage', LESSON + lesson);
      if (stored === null) continue;
      const { name, sheet } = fromFirstVersion(stored);
      const named = `earlier-${name}`;
      const id = readItem('localStorage', sheetKey(lesson, named)) === null ? named : newId();
      // Opening a lesson used to store an empty sheet.
      const isMoved =
        !sheet.prediction ||
        (this.#write(STUDENT + id, { version: 1, name, seen: '' }) &&
          this.#write(sheetKey(lesson, id), sheet));
      if (isMoved) writeItem('localStorage', LESSON + lesson, null);
    }
  }

  /** The latest to have worked comes first. */
  get all(): Student[] {
    return Object.entries(this.#items)
      .filter(([key]) => key.startsWith(STUDENT))
      .map(([key, stored]) => parseStudent(key.slice(STUDENT.length), stored))
      .sort((a, b) => b.seen.localeCompare(a.seen));
  }

  /** Null until it is known who is there. */
  get current(): Student | null {
    return this.#id === null
      ? null
      : parseStudent(this.#id, this.#items[STUDENT + this.#id] ?? null);
  }

  get unsaved(): boolean {
    return Object.keys(this.#refused).length > 0;
  }

  sheetOf(lesson: LessonName, id = this.#id!): Sheet {
    return parseSheet(this.#items[sheetKey(lesson, id)] ?? null);
  }

  add(): void {
    this.#id = newId();
    writeItem('sessionStorage', AT_THE_KEYS, this.#id);
  }

  continueAs(id: string): void {
    this.#id = id;
    writeItem('sessionStorage', AT_THE_KEYS, id);
    this.note();
  }

  leave(): void {
    this.#id = null;
    writeItem('sessionStorage', AT_THE_KEYS, null);
  }

  /** Stores that the current student is at work, under this name if one is given. */
  note(name?: string): void {
    this.#read();
    if (!this.current) return;
    const { id, ...student } = this.current;
    this.#write(STUDENT + id, {
      ...student,
      name: name ?? student.name,
      seen: new Date().toISOString(),
    });
    this.#read();
  }

  change(lesson: LessonName, changed: (sheet: Sheet) => Partial<Sheet>): void {
    this.note();
    if (this.#id === null) return;
    const sheet = this.sheetOf(lesson);
    this.#write(sheetKey(lesson, this.#id), { ...sheet, ...changed(sheet) });
    this.#read();
  }

  remove(id: string): void {
    const keys = [STUDENT + id, ...LESSON_NAMES.map((lesson) => sheetKey(lesson, id))];
    for (const key of keys) writeItem('localStorage', key, null);
    this.#refused = Object.fromEntries(
      Object.entries(this.#refused).filter(([key]) => !keys.includes(key)),
    );
    this.#read();
  }
}
