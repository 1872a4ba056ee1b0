import { useMutation } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { ImportRequest, Policy } from '../api/types';
import { useChange } from '../instance/useChange';

async function preview(request: ImportRequest) {
  const imported = await bodyOf(api.POST('/api/v1/imports', { body: request }));
  // The report is still wanted where the policies clash with saved ones.
  const plan = await bodyOf(api.POST('/api/v1/diffs', { body: { items: imported.items } })).catch(
    (error: unknown) => error as Error,
  );
  return { ...imported, plan };
}

export type Preview = Awaited<ReturnType<typeof preview>>;

export function usePreview() {
  return useMutation({ mutationFn: preview });
}

export function useApplyImport() {
  return useChange({
    topic: 'policies',
    send: (reviewed: { items: Policy[]; planId: string }) =>
      bodyOf(api.POST('/api/v1/applies', { body: { ...reviewed, byHand: true } })),
    describe: ({ changes }) => `Imported ${changes.length} ${changes.length === 1 ? 'policy' : 'policies'}.`,
  });
}
