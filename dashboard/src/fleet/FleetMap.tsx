import { useMemo } from 'react';
import { Link } from 'react-router';
import type { FleetLink } from '../api/types';
import { lookOf } from '../circuit/conditions';
import { useStale } from '../live/outage';
import type { Look, Tone } from '../ui/Badge';
import { rate, whole } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { pathWith } from '../ui/useParameters';
import { calledNode, layOut, NODE } from './layout';
import { useLinks } from './useOverview';

const LONGEST_LABEL = 21;
const TONES: Tone[] = ['good', 'warning', 'bad', 'manual', 'neutral'];

/** A link, and the node that it leads to. */
type Edge = FleetLink & { called: string };

const isTroubled = (link: FleetLink) => lookOf(link).tone !== 'good';

/** How a node stands: by the calls to it if those are in trouble, else by its own. The links are worst first. */
function standing(name: string, links: Edge[]): Look {
  const inward = links.filter((link) => link.called === name);
  const broken = inward.filter(isTroubled);
  const hurt = links.filter((link) => link.service === name && isTroubled(link));
  if (broken[0]) {
    const { word, tone } = lookOf(broken[0]);
    return { word: `${word} for ${broken.length} of ${inward.length}`, tone };
  }
  if (hurt.length > 0) {
    return { word: 'Affected', tone: 'warning' };
  }
  const own = inward.length > 0 ? inward : links.filter((link) => link.service === name);
  return {
    word: `${rate(own.reduce((sum, link) => sum + link.callsPerSecond, 0))} calls/s ${inward.length > 0 ? 'in' : 'out'}`,
    tone: 'good',
  };
}

/** The edges come as JSON, which is equal whenever they are. */
function useLayout(edges: string) {
  return useMemo(() => layOut(JSON.parse(edges) as [string, string][]), [edges]);
}

function Drawing({ links }: { links: FleetLink[] }) {
  const stale = useStale();
  const services = new Set(links.map((link) => link.service));
  const edges = links.map((link) => ({ ...link, called: calledNode(link.dependency, services) }));
  // By name, so that nothing moves unless a link comes or goes.
  const sorted = edges.toSorted(
    (a, b) => a.service.localeCompare(b.service) || a.dependency.localeCompare(b.dependency),
  );
  const shape = JSON.stringify(sorted.map((link) => [link.service, link.called]));
  const { width, height, nodes, paths } = useLayout(shape);

  return (
    <svg className="map" width={width} height={height} role="group" aria-label="Map of services and dependencies">
      {TONES.map((tone) => (
        <marker
          key={tone}
          id={`arrow-${tone}`}
          className={tone}
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="9"
          markerHeight="9"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 8,4 0,8z" />
        </marker>
      ))}
      {sorted.map((link, index) => {
        const { word, tone } = lookOf(link);
        return (
          <path key={index} className={`edge ${tone}`} d={paths[index]} markerEnd={`url(#arrow-${tone})`}>
            <title>{`${link.service} → ${link.dependency}: ${word}, ${rate(link.callsPerSecond)} calls a second`}</title>
          </path>
        );
      })}
      {[...nodes].map(([name, { x, y }]) => {
        const { word, tone }: Look = stale ? { word: 'Not live', tone: 'neutral' } : standing(name, edges);
        return (
          <Link
            key={name}
            className={`node ${tone}`}
            to={pathWith('/', { search: name })}
            aria-label={`${name}: ${word}`}
          >
            <g transform={`translate(${x - NODE.width / 2} ${y - NODE.height / 2})`}>
              <title>{name}</title>
              <rect {...NODE} rx="8" />
              <text x="14" y="21">
                {name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name}
              </text>
              <text x="14" y="37" className="standing">
                {word}
              </text>
            </g>
          </Link>
        );
      })}
    </svg>
  );
}

export function FleetMap({ search }: { search: string | undefined }) {
  return (
    <Loaded query={useLinks(search)}>
      {({ items, total = 0 }) =>
        items.length === 0 ? (
          <p className="card empty">No service or dependency matches the search.</p>
        ) : (
          <>
            <p className="detail">
              Callers are on the left. A dashed line is in trouble.
              {total > items.length &&
                ` These are ${items.length} of ${whole(total)} links: those in trouble, those that lead to them, and the busiest. Search for others.`}
            </p>
            <div className="card scrolls">
              <Drawing links={items} />
            </div>
          </>
        )
      }
    </Loaded>
  );
}
