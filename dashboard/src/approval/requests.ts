import type { ChangeRequest } from '../api/types';
import type { Look } from '../ui/Badge';
import { pathWith } from '../ui/useParameters';

export const STATUS_LOOKS: Record<ChangeRequest['status'], Look> = {
  pending: { word: 'Waiting', tone: 'warning' },
  approved: { word: 'Approved', tone: 'good' },
  rejected: { word: 'Rejected', tone: 'bad' },
  outdated: { word: 'Outdated', tone: 'neutral' },
  expired: { word: 'Expired', tone: 'neutral' },
};

export function requestPath({ number }: ChangeRequest): string {
  return pathWith('/approval', { number: String(number) });
}
