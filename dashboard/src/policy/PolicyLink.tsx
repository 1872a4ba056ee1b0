import { Link } from 'react-router';
import { policyLabel } from '../history/sentences';

export function policyPath(name: string): string {
  return `/policies/${encodeURIComponent(name)}`;
}

export function PolicyLink({ name, version }: { name: string; version?: number }) {
  const label = version === undefined ? name : policyLabel(name, version);
  // Version 0 is a default in a service's code, which has no page.
  return version === 0 ? label : <Link to={policyPath(name)}>{label}</Link>;
}
