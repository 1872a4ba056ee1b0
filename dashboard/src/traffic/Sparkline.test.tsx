import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Sparkline } from './Sparkline';

function draw(calls: number[], missingSteps: number[]) {
  const none = calls.map(() => 0);
  const missing = calls.map((_, step) => missingSteps.includes(step));
  const svg = renderToStaticMarkup(<Sparkline trend={{ calls, failures: none, rejections: none, missing }} />);
  const all = (pattern: RegExp) => [...svg.matchAll(pattern)].map(([, value]) => value);
  return { svg, lines: all(/<polyline points="(.*?)"/g), shades: all(/<rect class="missing" (x=".*?" width=".*?")/g) };
}

test('a time without calls is drawn as zero', () => {
  const { svg, lines, shades } = draw([7, 7, 0, 0, 7, 7], []);

  expect(lines).toEqual(['0,3 20,3 40,24 60,24 80,3 100,3']);
  expect(shades).toEqual([]);
  expect(svg).not.toContain('missing');
});

test('a time whose calls are missing breaks the line, and is shaded', () => {
  const { svg, lines, shades } = draw([7, 7, 0, 0, 7, 7], [2, 3]);

  expect(lines).toEqual(['0,3 20,3', '80,3 100,3']);
  expect(shades).toEqual(['x="30" width="40"']);
  expect(svg).toContain('Some calls are missing');
});

test('the calls of the other instances are still drawn', () => {
  const { lines, shades } = draw([7, 7, 7, 7, 7, 7], [2, 3]);

  expect(lines).toHaveLength(1);
  expect(shades).toHaveLength(1);
});
