// The charts and diagrams that Word and PowerPoint share. A chart keeps the figures that it was drawn from.

import { child, childrenOf, descendants, textIn, type Element } from '../markup/tree.ts';
import type { Outline } from '../outline.ts';
import type { Row } from '../tables/grid.ts';
import { addTable } from '../tables/shape.ts';
import type { Zipped } from '../zipped.ts';
import { shownNumber } from './number-formats.ts';

function wordsIn(element: Element | undefined): string {
  return descendants(element, 'p')
    .map((paragraph) => descendants(paragraph, 't').map(textIn).join(''))
    .join(' ');
}

/** The points of a series' names or values, by their position. */
function pointsOf(data: Element | undefined): Map<string, string> {
  const [numbers] = descendants(data, 'numCache', 'numLit');
  const format = textIn(child(numbers, 'formatCode'));
  const points = descendants(descendants(data, 'lvl')[0] ?? data, 'pt');
  return new Map(
    points.map((point) => [
      point.attributes.idx!,
      numbers ? shownNumber(Number(textIn(child(point, 'v'))), format) : textIn(child(point, 'v')),
    ]),
  );
}

function addChart(chart: Element, outline: Outline): void {
  const series = descendants(chart, 'ser').map((one) => ({
    name: descendants(child(one, 'tx'), 'v').map(textIn).join(' '),
    labels: pointsOf(child(one, 'cat') ?? child(one, 'xVal')),
    values: pointsOf(child(one, 'val') ?? child(one, 'yVal')),
  }));
  const cells = (texts: (string | undefined)[]): Row =>
    texts.map((text) => (text ? { text } : undefined));
  const rows = new Map<string, (string | undefined)[]>();
  series.forEach(({ labels, values }, column) => {
    for (const [position, value] of values) {
      const label = labels.get(position) ?? String(Number(position) + 1);
      const key = `${position} ${label}`;
      rows.set(key, Object.assign(rows.get(key) ?? [label], { [column + 1]: value }));
    }
  });
  const header = cells(['', ...series.map(({ name }) => name)]);
  const caption = descendants(chart, 'title').map(wordsIn).join(' ');
  addTable(outline, [header, ...[...rows.values()].map((row) => cells([...row]))], {
    caption,
    headerRows: [header],
  });
}

/** Adds any chart or diagram inside `frame`, which is an element of the part at `path`. */
export function addGraphics(frame: Element, file: Zipped, path: string, outline: Outline): void {
  for (const { name, attributes } of descendants(frame, 'chart', 'relIds')) {
    const part = file.links(path).get(attributes.id ?? attributes.dm ?? '')?.path;
    if (!part || !file.has(part)) continue;
    if (name === 'chart') addChart(file.xml(part), outline);
    else
      for (const point of childrenOf(child(file.xml(part), 'ptLst')))
        outline.item(wordsIn(point), 0);
  }
}
