import type { Policy } from '../api/types';
import { ALL_FIELDS, type FieldSpec, SECTIONS, type SectionSpec, TOP_FIELDS } from './schema';

/**
 * What the user has typed, by field path, and the modes that they have chosen, by section name. The form holds only
 * this, so whatever they did not touch goes back exactly as it came, and their edits fit on a newer version too.
 */
export type Edits = Partial<Record<string, string>>;

/** A policy may leave a section to broader policies, set it, or switch it off. */
export type Mode = 'unset' | 'on' | 'off';

type Value = string | number | boolean | (string | number)[];
type Values = Partial<Record<string, Value>>;

function sectionOf(policy: Partial<Policy>, name: string): Values | undefined {
  return (policy as Partial<Record<string, Values>>)[name];
}

export function savedText(policy: Partial<Policy>, field: FieldSpec): string {
  const values = field.section ? sectionOf(policy, field.section) : (policy as Values);
  const value = values?.[field.key] ?? '';
  return Array.isArray(value) ? value.join('\n') : String(value);
}

export function modeOf(policy: Partial<Policy>, section: SectionSpec, edits: Edits = {}): Mode {
  const chosen = edits[section.name] as Mode | undefined;
  const saved = sectionOf(policy, section.name);
  if (chosen) {
    return chosen;
  }
  if (saved) {
    return saved.enabled === false ? 'off' : 'on';
  }
  // Edits outlive a section that someone else has removed.
  return section.fields.some((field) => edits[field.path]) ? 'on' : 'unset';
}

/** Text that is no value of the field's kind is sent as it is, and the server says what is wrong with it. */
function parse(field: FieldSpec, text: string): Value | undefined {
  const trimmed = text.trim();
  if (trimmed === '') {
    return undefined;
  }
  switch (field.kind) {
    case 'number':
      return /^-?\d{0,15}\.?\d{1,15}$/.test(trimmed) ? Number(trimmed) : trimmed;
    case 'flag':
      return trimmed === 'true';
    case 'list':
      // A status is a number, and a class name never is.
      return trimmed
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((item) => (/^\d+$/.test(item) ? Number(item) : item));
    default:
      return trimmed;
  }
}

function edit(values: object | undefined, fields: FieldSpec[], edits: Edits): Values {
  const edited: Values = { ...values };
  for (const field of fields) {
    const text = edits[field.path];
    if (text !== undefined) {
      edited[field.key] = parse(field, text);
    }
  }
  return edited;
}

function editSection(base: Partial<Policy>, section: SectionSpec, edits: Edits): Values | undefined {
  const mode = modeOf(base, section, edits);
  if (mode === 'unset') {
    return undefined;
  }
  const values = edit(sectionOf(base, section.name), section.fields, edits);
  if (mode !== modeOf(base, section)) {
    values.enabled = mode === 'off' ? false : undefined;
  }
  return values;
}

/** The policy to send. What was cleared is undefined, which JSON leaves out. */
export function applyEdits(base: Partial<Policy>, edits: Edits): Policy {
  const sections = SECTIONS.map((section) => [section.name, editSection(base, section, edits)]);
  return { ...edit(base, TOP_FIELDS, edits), ...Object.fromEntries(sections) } as Policy;
}

/** The edits that make any policy's section the same as this one's. */
export function sectionEdits(policy: Partial<Policy>, section: SectionSpec): Edits {
  const fields = section.fields.map((field) => [field.path, savedText(policy, field)] as const);
  return { ...Object.fromEntries(fields), [section.name]: modeOf(policy, section) };
}

/** The fewest edits that make one policy the other. On top of a third, they leave its other values alone. */
export function editsBetween(before: Partial<Policy>, after: Partial<Policy>): Edits {
  const fields = ALL_FIELDS.filter((field) => savedText(before, field) !== savedText(after, field));
  const sections = SECTIONS.filter((section) => modeOf(before, section) !== modeOf(after, section));
  return Object.fromEntries([
    ...fields.map((field) => [field.path, savedText(after, field)] as const),
    ...sections.map((section) => [section.name, modeOf(after, section)] as const),
  ]);
}
