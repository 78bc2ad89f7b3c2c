// Parts a line into its words and its citations, and keeps track of where each stands.

import { lift, type Lifted } from '../../text/markers.ts';
import type { Span } from '../../text/sentences.ts';
import type { Piece } from '../model.ts';
import type { Citation, CitingMark } from './citations.ts';
import { placeOf, type Line } from './line.ts';

/** Citations that stand together. Its span is in the Markdown. */
export interface Placed extends Span {
  /** Where the space before it starts. */
  from: number;
  citations: Citation[];
  /** A `needed` one can be changed but not removed, and the words of an `inText` one stay as they are. */
  role: 'apart' | 'needed' | 'inText';
}

export class Words {
  readonly lifted: Lifted<CitingMark>;

  constructor(
    readonly line: Line,
    readonly marks: readonly CitingMark[],
  ) {
    this.lifted = lift(
      line.text,
      marks.filter(({ inText }) => !inText),
    );
  }

  /** Without its citations. */
  get text(): string {
    return this.lifted.text;
  }

  get citations(): Citation[] {
    return this.marks.flatMap(({ citations }) => citations);
  }

  get isEmpty(): boolean {
    return !/[\p{L}\p{N}]/u.test(this.text);
  }

  /** Where some of `text` stands in the line. */
  inLine({ start, end }: Span): Span {
    return { start: this.lifted.origins[start]!, end: this.lifted.origins[end - 1]! + 1 };
  }

  /** Those within this part of the line. */
  placed({ start, end }: Span = { start: 0, end: this.line.text.length }): Placed[] {
    const { line } = this;
    const isWithin = (one: Span): boolean => start <= one.start && one.start < end;
    const groups = [
      ...this.lifted.markers
        .filter(isWithin)
        .map((one) => ({ ...one, role: one.needed ? ('needed' as const) : ('apart' as const) })),
      ...this.marks
        .filter((one) => one.inText && isWithin(one))
        .map((one) => ({ ...one, marks: [one], role: 'inText' as const })),
    ];
    return groups
      .sort((a, b) => a.start - b.start)
      .map((group) => {
        const place = placeOf(line, group);
        const space = line.text[group.start - 1] === ' ' ? line.places[group.start - 1] : undefined;
        const from =
          space?.end === place.start && space.end - space.start < 3 ? space.start : place.start;
        return {
          ...place,
          from,
          role: group.role,
          citations: group.marks.flatMap(({ citations }) => citations),
        };
      });
  }

  /** Where in the Markdown a citation goes that follows `text` up to `end`. It is never inside a link or code. */
  after(end: number): number {
    const last = this.lifted.origins[end - 1]!;
    const around = this.line.wrappers.filter(
      (one) =>
        one.start <= last &&
        (one.end === last + 1 || (last < one.end && !/strong|emphasis/.test(one.look))),
    );
    return Math.max(this.line.places[last]!.end, ...around.map(({ source }) => source.end));
  }

  /** This part of the line as it is shown. `words` is the part of `text` that is a claim's, from its offset `at` on. */
  pieces(
    { start, end }: Span = { start: 0, end: this.line.text.length },
    words?: Span,
    at = 0,
  ): Piece[] {
    const { line, lifted } = this;
    const offsets = new Map<number, number>();
    for (let i = words?.start ?? 0; i < (words?.end ?? 0); i++)
      offsets.set(lifted.origins[i]!, at + i - words!.start);
    const overlaps = (one: Span): boolean => one.start < end && start < one.end;
    const [wrappers, marks] = [
      line.wrappers.filter(overlaps),
      this.marks.filter((one) => overlaps(one) && !one.inText),
    ];

    const pieces: Piece[] = [];
    let lastKind = '';
    for (let i = start; i < end; i++) {
      const covers = (one: Span): boolean => one.start <= i && i < one.end;
      const [mark, looks] = [
        marks.find(covers),
        [...new Set(wrappers.filter(covers).map(({ look }) => look))],
      ];
      // A mark that cites nothing, such as "[cite_start]", means nothing to a reader.
      if (mark?.citations.length === 0) continue;
      const offset = mark ? undefined : offsets.get(i);
      const kind = mark
        ? `mark ${mark.start}`
        : `${looks.join()} ${offset === undefined ? '' : offset - i}`;
      if (kind === lastKind) pieces.at(-1)!.text += line.text[i];
      else if (mark)
        pieces.push({ text: line.text[i]!, cites: mark.citations.map(({ label }) => label) });
      else
        pieces.push({
          text: line.text[i]!,
          ...(looks.length > 0 && { looks }),
          ...(offset !== undefined && { at: offset }),
        });
      lastKind = kind;
    }
    return pieces;
  }
}
