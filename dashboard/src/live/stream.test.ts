import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { Notice } from '../api/types';
import { followStream, RECONNECT_MILLIS, SILENCE_MILLIS } from './stream';

let sources: FakeSource[];
let notices: Notice[];
let following: AbortController;

class FakeSource {
  open = true;
  onmessage?: (message: { data: string }) => void;
  onerror?: () => void;

  constructor() {
    sources.push(this);
  }

  close() {
    this.open = false;
  }
}

const send = (notice: Notice) => sources.at(-1)?.onmessage?.({ data: JSON.stringify(notice) });
const fail = () => sources.at(-1)?.onerror?.();
const openness = () => sources.map((source) => source.open);

beforeEach(() => {
  sources = [];
  notices = [];
  following = new AbortController();
  vi.useFakeTimers();
  vi.stubGlobal('EventSource', FakeSource);
  followStream('/stream', (notice) => notices.push(notice), following.signal);
});

afterEach(() => {
  following.abort();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('the stream', () => {
  it('stays on one connection while notices come, and passes them on', () => {
    for (let beat = 0; beat < 5; beat++) {
      vi.advanceTimersByTime(SILENCE_MILLIS - 1);
      send({ changed: ['circuits'] });
    }
    expect(openness()).toEqual([true]);
    expect(notices).toEqual(Array(5).fill({ changed: ['circuits'] }));
  });

  it('replaces a connection that has gone silent', () => {
    vi.advanceTimersByTime(SILENCE_MILLIS);
    expect(openness()).toEqual([false, true]);
  });

  it('reconnects at once when a healthy stream ends', () => {
    send({ changed: [] });
    fail();
    vi.advanceTimersByTime(0);
    expect(openness()).toEqual([false, true]);
  });

  it('keeps trying, with a pause, while connections fail', () => {
    for (let attempt = 1; attempt <= 20; attempt++) {
      fail();
      vi.advanceTimersByTime(RECONNECT_MILLIS - 1);
      expect(sources).toHaveLength(attempt);
      vi.advanceTimersByTime(1);
    }
    expect(openness().filter(Boolean)).toEqual([true]);
  });

  it('closes for good when it is told to stop', () => {
    following.abort();
    vi.advanceTimersByTime(10 * SILENCE_MILLIS);
    expect(openness()).toEqual([false]);
  });
});
