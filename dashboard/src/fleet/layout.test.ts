import { describe, expect, it } from 'vitest';
import { calledNode } from './layout';

describe('a dependency with a port', () => {
  it('is the node of the service with the name of its host', () => {
    expect(calledNode('orders:8080', new Set(['orders']))).toBe('orders');
  });

  it('is a node of its own if there is no such service', () => {
    expect(calledNode('legacy:8081', new Set(['orders']))).toBe('legacy:8081');
  });
});
