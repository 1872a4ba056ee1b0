import { useEffect } from 'react';
import { NavLink, Outlet, useLocation } from 'react-router';
import { Account } from '../access/Account';
import type { Session } from '../api/types';
import { DivergenceBanner } from '../divergence/DivergenceBanner';
import { LastChange } from '../instance/LastChange';
import { StaleContext, useOutage } from '../live/outage';
import { OutageBanner } from '../live/OutageBanner';
import { useOverrides } from '../override/useOverrides';
import { Badge } from '../ui/Badge';
import { Brand } from './Brand';

export function Shell({ session }: { session: Session }) {
  const outage = useOutage();
  const overrides = useOverrides().data?.length ?? 0;
  const { pathname } = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <StaleContext value={outage !== undefined}>
      <div className="top">
        <header className="bar">
          <Brand />
          {session.environment && (
            <span className="environment" title="Environment">
              {session.environment}
            </span>
          )}
          <nav aria-label="Pages">
            <NavLink to="/">Circuits</NavLink>
            <NavLink to="/policies">Policies</NavLink>
            <NavLink to="/overrides">Overrides {overrides > 0 && <span className="count">{overrides}</span>}</NavLink>
            <NavLink to="/instances">Instances</NavLink>
            <NavLink to="/timeline">Timeline</NavLink>
            {session.role === 'admin' && <NavLink to="/settings">Settings</NavLink>}
          </nav>
          {outage ? <Badge word="Not live" tone="bad" /> : <Badge word="Live" tone="good" />}
          <Account session={session} />
        </header>
        {outage && <OutageBanner reason={outage} />}
      </div>
      <LastChange>
        <main className={outage ? 'page stale' : 'page'}>
          <DivergenceBanner />
          <Outlet />
        </main>
      </LastChange>
    </StaleContext>
  );
}
