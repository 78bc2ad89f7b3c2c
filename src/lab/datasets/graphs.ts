// Shortest-path problems: read from `edges`, or made from a seed.

import * as z from 'zod/mini';
import { idOf } from '../../core/documents/items.ts';
import { isFields, type Fields, type Row } from '../../core/documents/records.ts';
import { Problem } from '../../core/errors.ts';
import { seeded, shuffled } from '../../core/random.ts';
import { shortestWeights } from '../reasoning/paths.ts';
import type { Edge, Graph, Reader } from './item.ts';

const MAX_NODES = 50;
const MAX_PATHS = 10;
const Node = z.int().check(z.gte(0), z.lt(MAX_NODES));
const Given = z.object({
  edges: z.array(z.tuple([Node, Node, z.int().check(z.gte(0))])).check(z.minLength(1)),
  nodes: z.optional(z.int().check(z.gte(2), z.lte(MAX_NODES))),
  paths: z.optional(z.int().check(z.gte(1), z.lte(MAX_PATHS))),
});

function givenIn({ fields }: Row): Fields {
  const { meta } = fields;
  if (!isFields(meta)) return fields;
  const { N, P } = isFields(meta.graph_params) ? meta.graph_params : meta;
  return { edges: meta.edges, nodes: N, paths: P, ...fields };
}

export const graphs: Reader = {
  kind: 'graphs',
  reads: (row) => givenIn(row).edges !== undefined,
  read(row, position) {
    const { data } = Given.safeParse(givenIn(row));
    if (!data) {
      throw new Problem(
        'input',
        `${row.place}: "edges" must list [from, to, weight] in whole numbers, for up to ${MAX_NODES} nodes and ${MAX_PATHS} paths.`,
      );
    }
    const { edges, paths = 1 } = data;
    const nodes = data.nodes ?? 1 + Math.max(...edges.map(([from, to]) => Math.max(from, to)));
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
