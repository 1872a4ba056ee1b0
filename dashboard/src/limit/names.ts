import type { FleetLimit, Policy, PolicySource } from '../api/types';
import type { CircuitName } from '../circuit/names';
import { pathWith } from '../ui/useParameters';

/** A shared limit has no endpoint, and only a limit in a service's code has a service. */
export type LimitName = Pick<FleetLimit, 'policy' | 'endpoint' | 'service'>;

/** No two limits have the same, so it serves as a key too. */
export function limitPath({ policy, endpoint, service }: LimitName): string {
  return pathWith('/limit', { policy, endpoint, service });
}

export function limitTitle({ policy, endpoint }: LimitName): string {
  return endpoint ? `${policy} on ${endpoint}` : policy;
}

export function isForFleet({ rateLimit }: Pick<Policy, 'rateLimit'>): boolean {
  return rateLimit?.scope === 'fleet' && rateLimit.enabled !== false;
}

/** The limit that a circuit takes from this policy, if that is one for the whole fleet. */
export function fleetLimitOf(circuit: CircuitName, { policy, version }: PolicySource): LimitName | undefined {
  if (!isForFleet(policy)) {
    return undefined;
  }
  return {
    policy: policy.name,
    endpoint: policy.rateLimit?.shared ? undefined : circuit.endpoint,
    service: version === 0 ? circuit.service : undefined,
  };
}
