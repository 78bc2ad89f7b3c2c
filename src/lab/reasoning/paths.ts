// Shortest paths: the true weights, and the grading of a reply against the graph itself.

import type { Graph } from '../datasets/item.ts';
import type { Grade } from './task.ts';

/** Of parallel edges, the lightest. Infinity where there is none. */
function weights({ edges }: Graph): (from: number, to: number) => number {
  const known = new Map<string, number>();
  const weight = (from: number, to: number): number => known.get(`${from} ${to}`) ?? Infinity;
  for (const [from, to, w] of edges) known.set(`${from} ${to}`, Math.min(w, weight(from, to)));
  return weight;
}

interface Route {
  path: number[];
  weight: number;
}

/** The weights of the shortest paths that repeat no node, lightest first, by Yen's method. */
export function shortestWeights(graph: Graph): number[] {
  const weight = weights(graph);
  const all = [...Array(graph.nodes).keys()];

  /** Dijkstra's search onwards from `root`, whose next node may not be one of `barred`. */
  const finish = (root: number[], barred: number[]): Route | undefined => {
    const done = new Set(root.slice(0, -1));
    const sum = root.slice(1).reduce((total, to, i) => total + weight(root[i]!, to), 0);
    const open: Route[] = [{ path: root, weight: sum }];
    for (let route; (route = open.sort((a, b) => b.weight - a.weight).pop());) {
      const at = route.path.at(-1)!;
      if (at === graph.nodes - 1) return route;
      if (done.has(at)) continue;
      done.add(at);
      for (const to of all) {
        if (done.has(to) || weight(at, to) === Infinity) continue;
        if (route.path === root && barred.includes(to)) continue;
        open.push({ path: [...route.path, to], weight: route.weight + weight(at, to) });
      }
    }
    return undefined;
  };

  const found: Route[] = [];
  const waiting = new Map<string, Route>();
  let next = finish([0], []);
  while (next && found.push(next) < graph.paths) {
    for (let i = 1; i < next.path.length; i++) {
      const root = next.path.slice(0, i);
      const taken = found.filter(({ path }) => root.every((node, n) => path[n] === node));
      const route = finish(
        root,
        taken.map(({ path }) => path[i]!),
      );
      if (route) waiting.set(route.path.join(), route);
    }
    waiting.delete(next.path.join());
    next = [...waiting.values()].sort((a, b) => a.weight - b.weight)[0];
  }
  return found.map((route) => route.weight);
}

export function graphQuestion({ nodes, edges, paths }: Graph): string {
  const lines = edges.map(([from, to, weight]) => `From ${from} to ${to} costs ${weight}.`);
  const wanted = paths === 1 ? 'the cheapest path' : `the ${paths} cheapest paths`;
  return (
    `A network has one-way links between nodes 0 to ${nodes - 1}.\n${lines.join('\n')}\n\n` +
    `Find ${wanted} from node 0 to node ${nodes - 1}, with no node visited twice.`
  );
}

export const GRAPH_FORMAT =
  'Reason briefly. Then write "Answer:" and each path on a line of its own, as its node numbers joined by "->".';

const ARROW = String.raw`[ \t]*(?:-+>?|–|→|⟶|=>|\\(?:rightarrow|to))[ \t]*`;
const NODE = String.raw`(?:node )?\d{1,4}`;
const CHAIN = new RegExp(
  String.raw`(?<!\d)${NODE}(?:${ARROW}${NODE})+|\[\s*\d{1,4}(?:\s*,\s*\d{1,4})+\s*\]`,
  'gi',
);

const BARE_LIST = /^[\s:]*\(?(\d+(?:, ?\d+)+)/;

/** The different paths in a text, each at its last mention. */
function chains(text: string): number[][] {
  const found = [...text.replace(/weights?\s*[=:]\s*\[[^\]]{0,200}\]/gi, '').matchAll(CHAIN)];
  const written = found.map(([chain]) => chain.match(/\d+/g)!.join()).reverse();
  return [...new Set(written)].reverse().map((path) => path.split(',').map(Number));
}

/**
 * Reads the paths after the last "Answer:", or else the last ones from start to end that the reply
 * names. They are right if each follows real edges and their true weights are the least there are,
 * so of paths that tie, any will do. A total that the model states is not graded.
 */
export function gradePaths(reply: string, graph: Graph): Grade {
  const whole = (path: number[]): boolean => path[0] === 0 && path.at(-1) === graph.nodes - 1;
  const text = reply.replace(/[*$`]/g, '');
  const [, ...marked] = text.split(/\banswers?\s*(?::|is\b|are\b)/i);
  const stated = marked
    .map((part) => chains(part.replace(BARE_LIST, '[$1]')))
    .findLast((found) => found.length > 0);
  const routes = (stated ?? chains(text)).filter(whole);
  // Legs shown beside a stated path are its working, not more answers.
  const given = stated ? (routes.length > 0 ? routes : stated) : routes.slice(-graph.paths);
  if (given.length === 0) return { answer: null, outcome: 'unreadable' };

  const weight = weights(graph);
  const totals = given.map((path) =>
    whole(path) && new Set(path).size === path.length
      ? path.slice(1).reduce((sum, to, i) => sum + weight(path[i]!, to), 0)
      : Infinity,
  );
  const right = totals.sort((a, b) => a - b).join() === shortestWeights(graph).join();
  return {
    answer: given.map((path) => path.join(' → ')).join('; '),
    outcome: right ? 'right' : 'wrong',
  };
}
