import { Link, Route, Routes } from 'react-router';
import { SignedIn } from '../access/SignedIn';
import { SignInPage } from '../access/SignInPage';
import { TokensPage } from '../access/TokensPage';
import { ApprovalPage } from '../approval/ApprovalPage';
import { ApprovalsPage } from '../approval/ApprovalsPage';
import { CircuitPage } from '../circuit/CircuitPage';
import { RestorePage } from '../divergence/RestorePage';
import { FleetPage } from '../fleet/FleetPage';
import { TimelinePage } from '../history/TimelinePage';
import { ImportPage } from '../imports/ImportPage';
import { InstancesPage } from '../instance/InstancesPage';
import { LimitPage } from '../limit/LimitPage';
import { LimitsPage } from '../limit/LimitsPage';
import { MeshExportPage } from '../mesh/MeshExportPage';
import { NotificationsPage } from '../notification/NotificationsPage';
import { OverridesPage } from '../override/OverridesPage';
import { NewPolicyPage } from '../policy/NewPolicyPage';
import { PoliciesPage } from '../policy/PoliciesPage';
import { PolicyPage } from '../policy/PolicyPage';
import { PageHeader } from '../ui/PageHeader';
import { Settings } from './Settings';

/** Every path is one level deep, which is how the page finds its files under a proxy's prefix. */
export function Pages() {
  return (
    <Routes>
      <Route path="sign-in" element={<SignInPage />} />
      <Route element={<SignedIn />}>
        <Route index element={<FleetPage />} />
        <Route path="circuit" element={<CircuitPage />} />
        <Route path="policies" element={<PoliciesPage />} />
        <Route path="policy" element={<PolicyPage />} />
        <Route path="new-policy" element={<NewPolicyPage />} />
        <Route path="import" element={<ImportPage />} />
        <Route path="mesh-export" element={<MeshExportPage />} />
        <Route path="approvals" element={<ApprovalsPage />} />
        <Route path="approval" element={<ApprovalPage />} />
        <Route path="limits" element={<LimitsPage />} />
        <Route path="limit" element={<LimitPage />} />
        <Route path="overrides" element={<OverridesPage />} />
        <Route path="instances" element={<InstancesPage />} />
        <Route path="timeline" element={<TimelinePage />} />
        <Route path="restore" element={<RestorePage />} />
        <Route element={<Settings />}>
          <Route path="tokens" element={<TokensPage />} />
          <Route path="notifications" element={<NotificationsPage />} />
        </Route>
        <Route path="*" element={<PageHeader title="No such page" summary={<Link to="/">Go to the fleet</Link>} />} />
      </Route>
    </Routes>
  );
}
