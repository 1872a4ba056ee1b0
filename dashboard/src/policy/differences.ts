import type { Policy } from '../api/types';
import { modeOf, savedText } from './edits';
import { type FieldSpec, SECTIONS, TOP_FIELDS } from './schema';

function difference(label: string, before: string, after: string): string[] {
  const show = (text: string) => text.replaceAll('\n', ', ') || 'unset';
  return before === after ? [] : [`${label}: ${show(before)} → ${show(after)}`];
}

/** One line for each thing that differs between two versions of a policy. */
export function differences(before: Partial<Policy>, after: Partial<Policy>): string[] {
  const compare = (field: FieldSpec) => difference(field.path, savedText(before, field), savedText(after, field));
  return [
    ...TOP_FIELDS.flatMap(compare),
    ...SECTIONS.flatMap((section) => [
      ...difference(section.name, modeOf(before, section), modeOf(after, section)),
      ...section.fields.flatMap(compare),
    ]),
  ];
}
