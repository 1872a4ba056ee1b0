import { describe, expect, it } from 'vitest';
import type { PolicySource } from '../api/types';
import { fleetLimitOf, limitPath } from './names';

const CIRCUIT = { service: 'orders', endpoint: 'maps/route' };

function pathUnder(rateLimit: PolicySource['policy']['rateLimit'], version = 1): string | undefined {
  const policy = { name: 'maps', endpoint: 'maps/*', rateLimit };
  const limit = fleetLimitOf(CIRCUIT, { policy, version, sections: ['rateLimit'], declared: false });
  return limit && limitPath(limit);
}

describe("a circuit's limit", () => {
  it('is named by its policy alone when the endpoints share it', () => {
    expect(pathUnder({ calls: 5, scope: 'fleet', shared: true })).toBe('/limit?policy=maps');
  });

  it('is named by its endpoint too when they do not', () => {
    expect(pathUnder({ calls: 5, scope: 'fleet' })).toBe('/limit?policy=maps&endpoint=maps%2Froute');
  });

  it("is the service's own when it comes from code", () => {
    expect(pathUnder({ calls: 5, scope: 'fleet', shared: true }, 0)).toBe('/limit?policy=maps&service=orders');
  });

  it('has no page when it is for each instance, switched off or absent', () => {
    expect(pathUnder({ calls: 5 })).toBeUndefined();
    expect(pathUnder({ calls: 5, scope: 'fleet', enabled: false })).toBeUndefined();
    expect(pathUnder(undefined)).toBeUndefined();
  });
});
