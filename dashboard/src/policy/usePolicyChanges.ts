import { ApiError } from '../api/ApiError';
import { api, bodyOf } from '../api/client';
import type { Policy, SavedPolicy } from '../api/types';
import { useChange } from '../instance/useChange';

/** Every write names the version that the user saw, or that they saw none, so it never undoes another's unseen. */
function paramsFor(name: string, seen: SavedPolicy | null) {
  return { path: { name }, header: seen ? { 'If-Match': `"${seen.version}"` } : { 'If-None-Match': '*' } };
}

async function save({ policy, seen }: { policy: Policy; seen: SavedPolicy | null }) {
  // The name goes into the path, where these would address another route.
  if (!policy.name || /^\.+$/.test(policy.name)) {
    throw new ApiError('name must start with a letter or a digit', 400, 'name');
  }
  return bodyOf(api.PUT('/api/v1/policies/{name}', { params: paramsFor(policy.name, seen), body: policy }));
}

export function useSavePolicy() {
  return useChange({
    topic: 'policies',
    send: save,
    describe: (saved) => `Saved policy ${saved.name} v${saved.version}.`,
  });
}

export function useDeletePolicy() {
  return useChange({
    topic: 'policies',
    send: (seen: SavedPolicy) => bodyOf(api.DELETE('/api/v1/policies/{name}', { params: paramsFor(seen.name, seen) })),
    describe: (deletion) => `Deleted policy ${deletion.name}.`,
  });
}

export function useRollBack(name: string, seen: SavedPolicy | null) {
  return useChange({
    topic: 'policies',
    send: (version: number) =>
      bodyOf(api.POST('/api/v1/policies/{name}/rollback', { params: paramsFor(name, seen), body: { version } })),
    describe: (saved) =>
      saved.version === seen?.version
        ? `Nothing changed: policy ${saved.name} v${saved.version} already has those values.`
        : `Rolled back, as policy ${saved.name} v${saved.version}.`,
  });
}
