// Shortest-path problems: read from `edges`, or made from a seed.

import * as z from 'zod/mini';
import { readValue, whole, type Limits } from '../../answer/toolkit/setting.ts';
import { idOf } from '../../core/documents/items.ts';
import { field, isFields, type Row } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import { seeded, shuffled } from '../../core/random.ts';
import { shortestWeights } from '../reasoning/paths.ts';
import { asList } from './fields.ts';
import type { Edge, Graph, Reader } from './item.ts';

const MAX_NODES = 50;
const MAX_PATHS = 10;
const Node = z.int().check(z.gte(0), z.lt(MAX_NODES));
const Edges = z.array(z.tuple([Node, Node, z.int().check(z.gte(0))])).check(z.minLength(1));

/** A field may stand at the top, under `meta`, or under `graph_params` in either. */
function given({ fields }: Row, ...names: string[]): unknown {
  const places = [fields, fields.meta].filter(isFields);
  return [...places, ...places.map((place) => place.graph_params).filter(isFields)]
    .map((place) => field(place, ...names))
    .find((value) => value !== undefined);
}

function sizesOf(row: Row, edges: Edge[]): Pick<Graph, 'nodes' | 'paths'> {
  const read = (names: string[], value: unknown, limits: Limits): number => {
    const fail = (expected: string): Problem =>
      new Problem(
        'input',
        `${row.place}: ${names.map((name) => `"${name}"`).join(' or ')} must be ${expected}.`,
      );
    return readValue(whole(undefined, limits, ''), value, fail) as number;
  };
  const named = 1 + Math.max(1, ...edges.flatMap(([from, to]) => [from, to]));
  // A list under `paths` is the expected answer. We work that out, and take only its length.
  const paths = given(row, 'paths') ?? 1;
  const gold = asList(paths);
  const listed = gold ? (gold.some(Array.isArray) || gold.some(isFields) ? gold.length : 1) : paths;
  const nodes = given(row, 'nodes', 'n') ?? named;
  return {
    nodes: read(['N', 'nodes'], asList(nodes)?.length ?? nodes, [named, MAX_NODES]),
    paths: read(['P', 'paths'], given(row, 'p') ?? listed, [1, MAX_PATHS]),
  };
}

export const graphs: Reader = {
  kind: 'graphs',
  reads: (row) => given(row, 'edges') !== undefined,
  read(row, position) {
    const { data: edges } = Edges.safeParse(given(row, 'edges'));
    if (!edges) {
      throw new Problem(
        'input',
        `${row.place}: "edges" must list [from, to, weight] in whole numbers, for up to ${MAX_NODES} nodes.`,
      );
    }
    const { nodes, paths } = sizesOf(row, edges);
    const graph = { id: idOf(row, position), nodes, edges, paths };
    const found = shortestWeights(graph).length;
    if (found > 0) return [{ ...graph, paths: found }];
    throw new Problem(
      'input',
      `${row.place}: no path leads from node 0 to node ${nodes - 1}. Add an edge.`,
    );
  },
};

/** Of 4 to 10 nodes, each with two or three edges out. One in four asks for more than one path. */
export function randomGraph(seed: number, position: number): Graph {
  const random = seeded(seed, 'graph', position);
  const between = (low: number, high: number): number =>
    low + Math.floor(random() * (high - low + 1));
  const nodes = between(4, 10);
  const paths = random() < 0.75 ? 1 : between(2, 3);
  const all = [...Array(nodes).keys()];
  for (;;) {
    const edges = all.flatMap((from) =>
      shuffled(all.toSpliced(from, 1), random)
        .slice(0, between(2, 3))
        .sort((a, b) => a - b)
        .map((to): Edge => [from, to, between(1, 50)]),
    );
    const graph = { id: `graph-${position + 1}`, nodes, edges, paths };
    if (shortestWeights(graph).length === paths) return graph;
  }
}
