import { Document, stringify } from 'yaml';
import type { Policy } from '../api/types';
import { type FieldSpec, SECTIONS, TOP_FIELDS } from './schema';
import { parseYaml } from './yamlSyntax';

/** Without what the server adds. */
function written(policy: Partial<Policy>): Record<string, unknown> {
  const values = policy as Record<string, unknown>;
  const keys = [...TOP_FIELDS.map((field) => field.key), ...SECTIONS.map((section) => section.name)];
  return Object.fromEntries(keys.map((key) => [key, values[key]]));
}

/** A required field that has no value yet gets a line to fill in. */
export function toYaml(policy: Partial<Policy>): string {
  return stringify(
    { ...written(policy), name: policy.name ?? null, endpoint: policy.endpoint ?? null },
    { nullStr: '' },
  );
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function fits(value: unknown, kind: FieldSpec['kind']): boolean {
  if (value === null) {
    return true;
  }
  if (kind === 'list') {
    return Array.isArray(value) && value.every((item) => typeof item !== 'object');
  }
  return kind === 'flag'
    ? typeof value === 'boolean'
    : typeof value === 'string' || (typeof value === 'number' && kind !== 'text');
}

const SHAPES: Partial<Record<FieldSpec['kind'], string>> = {
  list: 'a list',
  flag: 'true or false',
  text: 'text; put it in quotes',
};

/** Only what the form could not hold is refused here. The server judges the values. */
function checkFields(values: Record<string, unknown>, fields: Pick<FieldSpec, 'key' | 'kind'>[], prefix: string): void {
  for (const [key, value] of Object.entries(values)) {
    const field = fields.find((candidate) => candidate.key === key);
    if (!field) {
      throw new Error(`${prefix}${key} is not a field. There are: ${fields.map((known) => known.key).join(', ')}.`);
    }
    if (!fits(value, field.kind)) {
      throw new Error(`${prefix}${key} must be ${SHAPES[field.kind] ?? 'one value'}.`);
    }
  }
}

function checkName({ name }: Record<string, unknown>, fixedName: string): void {
  if (name === undefined || name === null) {
    throw new Error(`The policy has no name. Put back the line "name: ${fixedName}".`);
  }
  if (name !== fixedName) {
    throw new Error(`name must stay ${fixedName}; for another name, make a new policy.`);
  }
}

/**
 * The policy in this text. Throws an error that says what is wrong with it. A policy that exists has a fixed name, since
 * another would save a different policy.
 */
export function fromYaml(text: string, fixedName?: string): Partial<Policy> {
  const policy: unknown = parseYaml(text)?.toJS();
  if (!isMap(policy)) {
    throw new Error('A policy is a map of fields, such as "endpoint: payments/*".');
  }
  const top = Object.entries(policy).filter(([key]) => !SECTIONS.some((section) => section.name === key));
  checkFields(Object.fromEntries(top), TOP_FIELDS, '');
  for (const section of SECTIONS) {
    const values = policy[section.name];
    if (values !== undefined && !isMap(values)) {
      throw new Error(`${section.name} must be a map of fields, or {} for the defaults.`);
    }
    checkFields(values ?? {}, [...section.fields, { key: 'enabled', kind: 'flag' }], `${section.name}.`);
  }
  if (fixedName !== undefined) {
    checkName(policy, fixedName);
  }
  return policy;
}

/** What a new policy's text must still be given before it can be saved. */
export function describeMissing({ name, endpoint }: Partial<Policy>): string | undefined {
  if (!name) {
    return 'The policy has no name. Give it one, as in "name: payments".';
  }
  return endpoint ? undefined : 'The policy has no endpoint. Give it one, as in "endpoint: payments/*".';
}

interface Change {
  path: string[];
  /** Undefined removes it. */
  value: unknown;
}

function changesBetween(before: unknown, after: unknown, path: string[]): Change[] {
  if (isMap(before) && isMap(after)) {
    const keys = Object.keys({ ...before, ...after });
    return keys.flatMap((key) => changesBetween(before[key], after[key], [...path, key]));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, value: after }];
}

/** Makes the text of one policy that of another, and keeps its comments and its order. */
export function patchYaml(text: string, before: Policy, after: Policy): string {
  const changes = changesBetween(written(before), written(after), []);
  if (changes.length === 0) {
    return text;
  }
  try {
    const document = parseYaml(text) ?? new Document();
    for (const { path, value } of changes) {
      if (value === undefined) {
        document.deleteIn(path);
      } else {
        document.setIn(path, value);
      }
    }
    return document.toString();
  } catch {
    // An alias stands where the change must go.
    return toYaml(after);
  }
}
