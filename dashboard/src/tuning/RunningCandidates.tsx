import { PolicyLink } from '../policy/PolicyLink';
import { describeAudience } from './CandidatePanel';
import { useCandidates } from './useCandidates';

export function RunningCandidates() {
  return useCandidates().data?.map((candidate) => (
    <p key={candidate.name} className="callout warning">
      Policy <PolicyLink name={candidate.name} /> {candidate.newPolicy ? 'is new, and runs as' : 'has'} a{' '}
      {candidate.mode}, started by {candidate.author}. {describeAudience(candidate)}
    </p>
  ));
}
