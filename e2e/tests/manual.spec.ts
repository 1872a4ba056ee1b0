import { expect, test } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { REPOSITORY } from '../support/machine';

interface Schema {
  type?: string;
  default?: boolean | number | string | number[];
  anyOf?: Schema[];
  enum?: string[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

const LARGEST_INT = 2 ** 31 - 1;

const read = (file: string) => readFileSync(join(REPOSITORY, file), 'utf8');
const prose = (file: string) => read(file).replace(/^ *```.*?^ *```/gms, '');
const figure = (value: number) => value.toLocaleString('en-US');

/** What the reference's column "Values" must say. */
function valuesOf(field: Schema): string {
  const { anyOf, items, minimum = 0, maximum = LARGEST_INT, maxLength, maxItems } = field;
  if (anyOf) {
    return anyOf.map(valuesOf).join(', or ');
  }
  if (field.enum) {
    return field.enum.map((word) => `\`${word}\``).join(', ');
  }
  if (items) {
    return `${maxItems ? `up to ${figure(maxItems)}` : 'any number of'} items, each ${valuesOf(items)}`;
  }
  const range = `${figure(minimum)} ${maximum === LARGEST_INT ? 'or more' : `to ${figure(maximum)}`}`;
  const byType: Record<string, string> = {
    boolean: 'true or false',
    number: range,
    integer: `whole, ${range}`,
    string: maxLength ? `up to ${figure(maxLength)} characters` : 'a duration',
    object: 'a section',
  };
  return byType[field.type ?? ''] ?? `no wording for ${JSON.stringify(field)}`;
}

function fieldsInSchema({ properties = {}, required = [] }: Schema): string[] {
  return Object.entries(properties).map(([name, field]) => {
    const absent = required.includes(name) ? 'required' : '-';
    const value = Array.isArray(field.default) ? `[${field.default.join(', ')}]` : (field.default ?? absent);
    return `${name} | ${String(value)} | ${valuesOf(field)}`;
  });
}

/** A fixed default opens its cell, as code. Words that open one describe a field with none. */
function fieldsInReference(heading: string): string[] {
  const sections = prose('docs/reference/policies.md').split(/^## /m);
  const title = heading.replace(/[A-Z]/g, ' $&').toLowerCase();
  const section = sections.find((text) => text.toLowerCase().startsWith(`${title}\n`)) ?? '';
  return [...section.matchAll(/^\| `(\w+)` \| (.*?) \| (.*?) \|/gm)].map(([, name = '', cell = '', values = '']) => {
    const value = /^`(.*?)`/.exec(cell)?.[1] ?? (/^(required$|\d)/.test(cell) ? cell : '-');
    return `${name} | ${value} | ${values}`;
  });
}

/** As GitHub makes them, with a number after a repeated one. */
function anchorsOf(file: string): string[] {
  const anchors = [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return anchors.map((anchor, index) => {
    const earlier = anchors.slice(0, index).filter((other) => other === anchor).length;
    return earlier ? `${anchor}-${earlier}` : anchor;
  });
}

function relativeLinksOf(page: string): { file: string; anchor?: string }[] {
  const text = prose(page).replace(/`[^`\n]*`/g, '');
  return [...text.matchAll(/(?:\]\(|^\[[^\]]+\]: +)([^\s)]+)/gm)]
    .map(([, link = '']) => decodeURI(link))
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { file: path ? posix.join(posix.dirname(page), path).replace(/\/$/, '') : page, anchor };
    });
}

function trackedFiles(): string[] {
  return execFileSync('git', ['ls-files', '-z'], { cwd: REPOSITORY, encoding: 'utf8' }).split('\0');
}

// The command line's own test holds the schema to the code.
test('the policy reference has the fields, defaults and ranges of the schema', () => {
  const { policy } = (JSON.parse(read('docs/policy.schema.json')) as { definitions: { policy: Schema } }).definitions;
  const tables = Object.entries({ policy, ...policy.properties }).filter(([, schema]) => schema.properties);

  expect(tables.length).toBeGreaterThan(1);
  for (const [heading, schema] of tables) {
    expect.soft(fieldsInReference(heading).sort(), heading).toEqual(fieldsInSchema(schema).sort());
  }
});

test('every relative link and anchor in the Markdown files resolves', () => {
  const files = trackedFiles();
  const pages = files.filter((file) => file.endsWith('.md'));
  const exists = (path: string) => files.some((file) => file === path || file.startsWith(`${path}/`));

  const broken = pages.flatMap((page) =>
    relativeLinksOf(page)
      .filter(
        ({ file, anchor }) => !exists(file) || (anchor && file.endsWith('.md') && !anchorsOf(file).includes(anchor)),
      )
      .map(({ file, anchor }) => `${page} -> ${file}${anchor ? `#${anchor}` : ''}`),
  );

  expect(broken).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = relativeLinksOf('README.md').map(({ file }) => file);
  const pages = trackedFiles().filter((file) => /^docs\/.*\.md$/.test(file));

  expect(pages).not.toEqual([]);
  expect(pages.filter((page) => !linked.includes(page))).toEqual([]);
});
