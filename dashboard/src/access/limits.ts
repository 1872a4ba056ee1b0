import type { Session } from '../api/types';

/** Of a token, a session or a notification target. With neither list, nothing is left out. */
export type Limits = Pick<Session, 'services' | 'dependencies'>;

export interface Calls {
  endpoint?: string;
  service?: string;
}

/** Whether all that the endpoint or prefix matches belongs to one of the dependencies. A host stands for all its ports. */
export function hasDependency({ dependencies = [] }: Limits, endpoint = '*'): boolean {
  const names = [endpoint, endpoint.replace(/^([^/]+):\d{1,5}\//, '$1/')];
  return dependencies.some((own) => endpoint === own || names.some((name) => name.startsWith(`${own}/`)));
}

export function hasService({ services }: Limits, service: string | undefined): boolean {
  return !services || (service !== undefined && services.includes(service));
}

export function allowsOverride(limits: Limits, { endpoint, service }: Calls): boolean {
  return hasService(limits, service) || hasDependency(limits, endpoint);
}

/** A policy that names a service belongs to that service, whatever it calls. */
export function allowsPolicy(limits: Limits, { endpoint, service }: Calls): boolean {
  return hasService(limits, service) || (service === undefined && hasDependency(limits, endpoint));
}

export function describeLimits({ services = [], dependencies = [] }: Limits): string | undefined {
  return [...services, ...dependencies.map((name) => `calls to ${name}`)].join(', ') || undefined;
}

/** The names in a text field, with commas or on separate lines. */
export function namesIn(text: string): string[] | undefined {
  const names = text
    .split(/[\n,;]/)
    .map((name) => name.trim())
    .filter(Boolean);
  return names.length > 0 ? names : undefined;
}
