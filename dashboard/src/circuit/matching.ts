import type { Circuit } from '../api/types';
import type { Scope } from '../override/wording';

/** The pattern for all the endpoints of this one's dependency. */
export function dependencyPrefix(endpoint: string): string {
  const slash = endpoint.indexOf('/');
  return `${slash < 0 ? endpoint : endpoint.slice(0, slash + 1)}*`;
}

/** For previews only: the agents decide what a scope really matches. */
export function reaches({ endpoint, service }: Scope, circuit: Pick<Circuit, 'endpoint' | 'service'>): boolean {
  const matches = endpoint.endsWith('*')
    ? circuit.endpoint.startsWith(endpoint.slice(0, -1))
    : circuit.endpoint === endpoint;
  return matches && (service === undefined || service === circuit.service);
}
