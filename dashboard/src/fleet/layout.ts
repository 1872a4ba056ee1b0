import { Graph, layout } from '@dagrejs/dagre';

export const NODE = { width: 176, height: 48 };

interface Place {
  x: number;
  y: number;
}

interface Layout {
  width: number;
  height: number;
  /** The centre of each, by name. */
  nodes: Map<string, Place>;
  /** The path of each edge, in the order given. */
  paths: string[];
}

/** A smooth line that leaves and enters each point horizontally. */
function curve([first, ...rest]: Place[]): string {
  let from = first ?? { x: 0, y: 0 };
  let path = `M${from.x},${from.y}`;
  for (const to of rest) {
    const middle = (from.x + to.x) / 2;
    path += ` C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`;
    from = to;
  }
  return path;
}

/** A dependency named `orders:8080` is the service `orders`, if there is one, so that a chain of calls stays joined. */
export function calledNode(dependency: string, services: Set<string>): string {
  const host = dependency.replace(/:\d{1,5}$/, '');
  return services.has(host) && !services.has(dependency) ? host : dependency;
}

/** Callers to the left of what they call. A name that is both a service and a dependency is one node. */
export function layOut(edges: [caller: string, called: string][]): Layout {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 18, ranksep: 170, marginx: 24, marginy: 24 });
  // The library keeps its ids as an object's keys, where a name such as "constructor" would not be safe.
  const names = [...new Set(edges.flat())];
  const idOf = (name: string) => `n${names.indexOf(name)}`;
  names.forEach((name) => graph.setNode(idOf(name), { ...NODE }));
  edges.forEach(([caller, called]) => graph.setEdge(idOf(caller), idOf(called), {}));
  layout(graph);

  const placeOf = (name: string) => graph.node(idOf(name)) as Place;
  const { width, height } = graph.graph() as Pick<Layout, 'width' | 'height'>;
  const paths = edges.map(([caller, called]) => {
    const { points } = graph.edge(idOf(caller), idOf(called)) as { points: Place[] };
    const [from, to] = [placeOf(caller), placeOf(called)];
    if (to.x <= from.x) {
      return curve(points);
    }
    const bends = points.length > 3 ? points.slice(2, -2) : [];
    return curve([{ x: from.x + NODE.width / 2, y: from.y }, ...bends, { x: to.x - NODE.width / 2, y: to.y }]);
  });
  return { width, height, nodes: new Map(names.map((name) => [name, placeOf(name)])), paths };
}
