import { useEffect, useLayoutEffect } from 'react';
import { Outlet, useLocation } from 'react-router';
import type { Session } from '../api/types';
import { DivergenceBanner } from '../divergence/DivergenceBanner';
import { LastChange } from '../instance/LastChange';
import { StaleContext, useOutage } from '../live/outage';
import { OutageBanner } from '../live/OutageBanner';
import { OverrideBar } from '../override/OverrideBar';
import { DialogHost } from '../ui/dialogs';
import { DraftsOf } from '../ui/drafts';
import { keepFocus } from './keepFocus';
import { PageBoundary } from './PageBoundary';
import { RiskDialog } from './RiskDialog';
import { TopBar } from './TopBar';

function Frame({ session }: { session: Session }) {
  const outage = useOutage();
  const { pathname } = useLocation();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [pathname]);
  useEffect(() => keepFocus(), []);

  return (
    <StaleContext value={outage !== undefined}>
      <LastChange>
        <DialogHost>
          <div className="top">
            <TopBar session={session} />
            {outage && <OutageBanner reason={outage} />}
          </div>
          <main className={outage ? 'page stale' : 'page'}>
            {session.unconfirmed && (
              <p role="status" className="callout warning">
                Your token came back with a restore, so you can only read until an admin confirms it.
              </p>
            )}
            <DivergenceBanner />
            <PageBoundary key={pathname}>
              <Outlet />
            </PageBoundary>
          </main>
          <OverrideBar />
        </DialogHost>
        <RiskDialog />
      </LastChange>
    </StaleContext>
  );
}

/** It starts over when another tab signs in as someone else, so that nothing on screen passes to them. */
export function Shell({ session }: { session: Session }) {
  return (
    <DraftsOf key={session.name} owner={session.name}>
      <Frame session={session} />
    </DraftsOf>
  );
}
