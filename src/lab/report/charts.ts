// Two kinds of chart, as SVG with no DOM, so that the page and the command line draw the same ones.
// Colours are the page's where it defines them. Shapes and words tell series apart without colour.

import { scaleLinear, type ScaleLinear } from 'd3-scale';
import type { Interval } from '../statistics.ts';
import { el, type Child, type Markup } from '../../core/text/markup.ts';

export interface Chart {
  title: string;
  /** Draws it at this width in pixels. */
  draw(width: number): { svg: Markup; height: number };
}

export interface Series {
  name: string;
  points: { x: number; y: number; interval?: Interval | null }[];
  line?: 'solid' | 'dashed';
  /** Series with the same number share a colour and shape. */
  look: number;
  /** If it is to differ from the shape's. */
  colour?: number;
}

export interface Estimate {
  name: string;
  value: number;
  interval: Interval;
  /** Whether the evidence is enough. */
  firm: boolean;
}

type Axes = readonly [x: string, y: string];

const INK = 'var(--ink, #1f2328)';
const SOFT = 'var(--soft, #5b616b)';
const LINE = 'var(--line, #e0ddd4)';
const CARD = 'var(--card, #fff)';
/** Each stands out from both a light and a dark card. */
const COLOURS = ['#7d8590', '#d2691e', '#a266c9', '#1f9e89', '#3b82d6', '#d6456b', '#8f9416'];
const SHAPES = [
  'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'M-4.5-4.5h9v9h-9z',
  'M0-6l6 10.5h-12z',
  'M0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z',
  'M0 6l6-10.5h-12z',
  'M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z',
];
const CHARACTER = 7.8;
const ROW = 22;

function text(x: number, y: number, words: string, anchor = 'start', fill = SOFT): Markup {
  return el('text', { x, y: y + 4, 'text-anchor': anchor, style: `fill:${fill}` }, words);
}

function rule(x1: number, y1: number, x2: number, y2: number, stroke: string, more = ''): Markup {
  return el('line', { x1, y1, x2, y2, style: `stroke:${stroke};${more}` });
}

function marker(
  x: number,
  y: number,
  shape: number,
  colour: string,
  hollow: boolean,
  tip?: string,
): Markup {
  const style = `fill:${hollow ? CARD : colour};stroke:${colour};stroke-width:1.5`;
  const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
  return el(
    'path',
    { d: SHAPES[shape % SHAPES.length], transform, style },
    tip && el('title', {}, tip),
  );
}

function frame(
  title: string,
  width: number,
  height: number,
  ...children: Child[]
): ReturnType<Chart['draw']> {
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: 'img',
    'aria-label': title,
    'font-family': 'system-ui, sans-serif',
    'font-size': 13,
  };
  return { svg: el('svg', attributes, children), height };
}

function xAxis(
  x: ScaleLinear<number, number>,
  ticks: number[],
  bottom: number,
  label: string,
): Child {
  const [left = 0, right = 0] = x.range();
  return [
    ticks.map((tick) =>
      text(x(tick), bottom + 14, tick.toLocaleString('en').replace('-', '−'), 'middle'),
    ),
    text((left + right) / 2, bottom + 34, label, 'middle'),
  ];
}

function yTitle(words: string, middle: number): Markup {
  return el('g', { transform: `translate(8 ${middle}) rotate(-90)` }, text(0, 0, words, 'middle'));
}

/** Shares from 0 to 100 against some other quantity. `xTicks` fixes the ticks, as for iterations. */
export function xyChart(
  title: string,
  [xLabel, yLabel]: Axes,
  all: Series[],
  xTicks?: number[],
): Chart {
  const draw: Chart['draw'] = (width) => {
    const [left, right, top, bottom] = [54, width - 16, 10, 230];
    const xs = xTicks ?? [
      0,
      1.05 * Math.max(1, ...all.flatMap(({ points }) => points.map((p) => p.x))),
    ];
    const inset = xTicks ? 24 : 0;
    const x = scaleLinear([Math.min(...xs), Math.max(...xs)], [left + inset, right - inset]);
    const y = scaleLinear([0, 100], [bottom, top]);
    const grid = y
      .ticks(5)
      .map((tick) => [
        rule(left, y(tick), right, y(tick), LINE),
        text(left - 8, y(tick), String(tick), 'end'),
      ]);

    let [keyX, keyY] = [left, bottom + 62];
    const drawn = all.map(({ name, points, line, look, colour: colourOfGroup }) => {
      const own = colourOfGroup ?? look;
      const colour = COLOURS[own % COLOURS.length]!;
      // Where colours stand for groups, the shapes come round a second time as outlines.
      const hollow = line === 'dashed' || (colourOfGroup !== undefined && look >= SHAPES.length);
      const stroke = `stroke-width:2;${line === 'dashed' ? 'stroke-dasharray:5 4' : ''}`;
      // Lines that share their x are set a little apart, or their intervals would hide each other.
      const at = (value: number): number =>
        x(value) + (line ? 8 * ((own === look ? look : look + own / 3) % 3) - 8 : 0);
      const needed = name.length * CHARACTER + 32;
      if (keyX > left && keyX + needed > width) [keyX, keyY] = [left, keyY + ROW];
      const key = [
        marker(keyX + 6, keyY, look, colour, hollow),
        text(keyX + 18, keyY, name, 'start', INK),
      ];
      keyX += needed;
      const marks = points.map((p, i) => {
        const next = line && points[i + 1];
        return [
          p.interval &&
            rule(
              at(p.x),
              y(p.interval[0]),
              at(p.x),
              y(p.interval[1]),
              colour,
              'opacity:.6;stroke-width:1.5',
            ),
          next && rule(at(p.x), y(p.y), at(next.x), y(next.y), colour, stroke),
          marker(at(p.x), y(p.y), look, colour, hollow, `${name}: ${p.y.toFixed(1)}`),
        ];
      });
      return [marks, key];
    });
    const axis = xAxis(x, xTicks ?? x.ticks(width / 100), bottom, xLabel);
    return frame(title, width, keyY + 14, grid, axis, yTitle(yLabel, (top + bottom) / 2), drawn);
  };
  return { title, draw };
}

/** Differences with their intervals, one to a row, against a line at zero. */
export function forestChart(title: string, [xLabel, yLabel]: Axes, estimates: Estimate[]): Chart {
  const draw: Chart['draw'] = (width) => {
    const longest = Math.max(...estimates.map(({ name }) => name.length)) * CHARACTER + 16;
    // Names go above their rows where they would squeeze the plot.
    const stacked = longest > 0.4 * width;
    const row = stacked ? 2 * ROW : 1.6 * ROW;
    const bottom = ROW + row * estimates.length;
    const ends = estimates.flatMap(({ interval }) => interval);
    const x = scaleLinear(
      [Math.min(-5, ...ends), Math.max(5, ...ends)],
      [stacked ? 16 : longest, width - 16],
    ).nice(5);
    const ticks = x.ticks(Math.max(3, width / 110));
    const grid = ticks.map((tick) =>
      rule(x(tick), ROW - 4, x(tick), bottom, tick === 0 ? SOFT : LINE),
    );
    const rows = estimates.map(({ name, value, interval: [low, high], firm }, i) => {
      const y = ROW + row * (i + (stacked ? 0.65 : 0.5));
      const colour = firm ? COLOURS[value > 0 ? 4 : 5]! : COLOURS[0]!;
      return [
        text(0, stacked ? y - 16 : y, name, 'start', INK),
        rule(x(low), y, x(high), y, colour, 'stroke-width:2'),
        marker(x(value), y, 0, colour, !firm, `${name}: ${value.toFixed(1)}`),
      ];
    });
    const key = [
      marker(6, bottom + 62, 0, COLOURS[0]!, true),
      text(18, bottom + 62, 'Hollow: not enough evidence', 'start', INK),
    ];
    const axes = [text(0, 8, yLabel), xAxis(x, ticks, bottom, xLabel)];
    return frame(title, width, bottom + 76, grid, rows, axes, key);
  };
  return { title, draw };
}

/** The words in lines that fit this width. */
function linesOf(words: string, width: number): string[] {
  return (
    words.match(new RegExp(`\\S.{0,${Math.floor(width / CHARACTER)}}(?=\\s|$)|\\S+`, 'g')) ?? []
  );
}

/** A file with these charts under their titles, on white. Its colours are fixed, since drawing programs know no others. */
export function chartSheet(charts: readonly Chart[], width = 680): string {
  let y = 0;
  const parts = charts.map((chart) => {
    const { svg, height } = chart.draw(width - 40);
    const heading = linesOf(chart.title, width - 40).map((line, i) =>
      el('text', { x: 20, y: y + 30 + 18 * i, 'font-weight': 600 }, line),
    );
    y += 26 + 18 * heading.length;
    const part = el('g', { transform: `translate(20 ${y})` }, svg);
    y += height + 12;
    return [heading, part];
  });
  const paper = el('rect', { width, height: y, fill: '#fff' });
  const title = charts.length === 1 ? charts[0]!.title : 'Citeloop report';
  return frame(title, width, y, paper, parts).svg.source.replace(/var\(--\w+, (#\w+)\)/g, '$1');
}
