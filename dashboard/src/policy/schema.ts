import { components } from '../../../control-plane/openapi.json';
import { COMMON_FIELDS, labelOf } from './labels';

interface Schema {
  type?: string;
  format?: string;
  description?: string;
  default?: string | number | boolean | unknown[];
  enum?: string[];
  minimum?: number;
  maximum?: number;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface FieldSpec {
  /** As the server names it in a problem, such as `breaker.openFor`. */
  path: string;
  key: string;
  section?: string;
  label: string;
  help: string;
  kind: 'text' | 'duration' | 'number' | 'flag' | 'choice' | 'list';
  choices: string[];
  defaultText?: string;
  required: boolean;
  common: boolean;
}

export interface SectionSpec {
  name: string;
  label: string;
  help: string;
  /** All but `enabled`, which the section's mode stands for. */
  fields: FieldSpec[];
}

/** What the server uses for "no limit", which is not worth showing. */
const LARGEST_INT = 2 ** 31 - 1;

function kindOf(schema: Schema): FieldSpec['kind'] {
  switch (schema.type) {
    case 'number':
    case 'integer':
      return 'number';
    case 'boolean':
      return 'flag';
    case 'array':
      return 'list';
    default:
      if (schema.enum) {
        return 'choice';
      }
      return schema.format === 'fusebox-duration' ? 'duration' : 'text';
  }
}

function formatHint(schema: Schema): string | undefined {
  if (schema.minimum !== undefined) {
    const bounded = schema.maximum !== undefined && schema.maximum < LARGEST_INT;
    return bounded ? `${schema.minimum} to ${String(schema.maximum)}.` : `At least ${schema.minimum}.`;
  }
  return schema.type === 'array' ? 'One on each line.' : undefined;
}

function toField(key: string, schema: Schema, parent: Schema, section?: string): FieldSpec {
  const path = section ? `${section}.${key}` : key;
  const [main = schema, alternative] = schema.anyOf ?? [];
  const otherwise = alternative?.enum && `May be ${alternative.enum.join(' or ')}.`;
  return {
    path,
    key,
    section,
    label: labelOf(path),
    help: [schema.description, formatHint(main), otherwise].filter(Boolean).join(' '),
    kind: kindOf(main),
    choices: main.enum ?? [],
    defaultText: schema.default?.toString(),
    required: parent.required?.includes(key) ?? false,
    common: COMMON_FIELDS.has(path),
  };
}

function fieldsOf(parent: Schema, section?: string): FieldSpec[] {
  return Object.entries(parent.properties ?? {})
    .filter(([key, schema]) => schema.type !== 'object' && key !== 'enabled')
    .map(([key, schema]) => toField(key, schema, parent, section));
}

/** The form is built from the server's own description of a policy, so that the two cannot drift apart. */
const POLICY: Schema = components.schemas.Policy;

export const TOP_FIELDS = fieldsOf(POLICY);

export const SECTIONS: SectionSpec[] = Object.entries(POLICY.properties ?? {})
  .filter(([, schema]) => schema.type === 'object')
  .map(([name, schema]) => ({
    name,
    label: labelOf(name),
    help: schema.description ?? '',
    fields: fieldsOf(schema, name),
  }));

export const ALL_FIELDS = [...TOP_FIELDS, ...SECTIONS.flatMap((section) => section.fields)];
