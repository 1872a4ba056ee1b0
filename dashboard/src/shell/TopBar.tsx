import { Toggle } from '@base-ui/react/toggle';
import { NavLink, useLocation } from 'react-router';
import { Account } from '../access/Account';
import type { Session } from '../api/types';
import { useStale } from '../live/outage';
import { useOverrides } from '../override/useOverrides';
import { Badge } from '../ui/Badge';
import { setUtc, useUtc } from '../ui/clock';
import { Brand } from './Brand';
import { SETTINGS_PAGES } from './Settings';

export function TopBar({ session }: { session: Session }) {
  const overrides = useOverrides().data?.length ?? 0;
  const stale = useStale();
  const utc = useUtc();
  const { pathname } = useLocation();
  const within = (...paths: string[]) => (paths.includes(pathname) ? 'active' : undefined);

  return (
    <header className="bar">
      <Brand />
      {session.environment && (
        <span className="environment" title="Environment">
          {session.environment}
        </span>
      )}
      <nav aria-label="Pages">
        <NavLink to="/" className={within('/circuit')}>
          Fleet
        </NavLink>
        <NavLink
          to="/policies"
          className={within('/policy', '/new-policy', '/import', '/mesh-export', '/approvals', '/approval')}
        >
          Policies
        </NavLink>
        <NavLink to="/limits" className={within('/limit')}>
          Limits
        </NavLink>
        <NavLink to="/overrides">Overrides {overrides > 0 && <span className="count">{overrides}</span>}</NavLink>
        <NavLink to="/instances">Instances</NavLink>
        <NavLink to="/timeline">Timeline</NavLink>
        {session.role === 'admin' && (
          <NavLink to="/tokens" className={within(...SETTINGS_PAGES.map((page) => page.path))}>
            Settings
          </NavLink>
        )}
      </nav>
      {stale ? <Badge word="Not live" tone="bad" /> : <Badge word="Live" tone="good" />}
      <Toggle
        className="button small"
        title="Show times in UTC"
        pressed={utc}
        onPressedChange={(pressed) => setUtc(pressed)}
      >
        UTC
      </Toggle>
      <Account session={session} />
    </header>
  );
}
