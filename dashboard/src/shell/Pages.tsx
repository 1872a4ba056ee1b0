import { Link, Navigate, Route, Routes } from 'react-router';
import { SignedIn } from '../access/SignedIn';
import { SignInPage } from '../access/SignInPage';
import { TokensPage } from '../access/TokensPage';
import { CircuitsPage } from '../circuit/CircuitsPage';
import { RestorePage } from '../divergence/RestorePage';
import { TimelinePage } from '../history/TimelinePage';
import { InstancesPage } from '../instance/InstancesPage';
import { OverridesPage } from '../override/OverridesPage';
import { NewPolicyPage } from '../policy/NewPolicyPage';
import { PoliciesPage } from '../policy/PoliciesPage';
import { PolicyPage } from '../policy/PolicyPage';
import { PageHeader } from '../ui/PageHeader';

export function Pages() {
  return (
    <Routes>
      <Route path="sign-in" element={<SignInPage />} />
      <Route element={<SignedIn />}>
        <Route index element={<CircuitsPage />} />
        <Route path="policies" element={<PoliciesPage />} />
        <Route path="policies/:name" element={<PolicyPage />} />
        {/* Not under policies/, where "new" is a name like any other. */}
        <Route path="new-policy" element={<NewPolicyPage />} />
        <Route path="overrides" element={<OverridesPage />} />
        <Route path="instances" element={<InstancesPage />} />
        <Route path="timeline" element={<TimelinePage />} />
        <Route path="restore" element={<RestorePage />} />
        <Route path="settings" element={<Navigate to="/settings/tokens" replace />} />
        <Route path="settings/tokens" element={<TokensPage />} />
        <Route
          path="*"
          element={<PageHeader title="No such page" summary={<Link to="/">Go to the circuits</Link>} />}
        />
      </Route>
    </Routes>
  );
}
