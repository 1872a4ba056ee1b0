import { ApiError } from './ApiError';

export interface Question {
  risks: string[];
  answer: (accepted: boolean) => void;
}

let show: ((question: Question) => void) | undefined;

/** Names what puts the questions to the user, and gives the way to undo that. */
export function askThrough(asker: (question: Question) => void): () => void {
  show = asker;
  return () => {
    show = undefined;
  };
}

/** Resolves once the user has accepted the risks of a change, or at once if it has none. Otherwise it rejects. */
export async function acceptRisks(risks: string[]): Promise<void> {
  const accepted =
    risks.length === 0 || (await new Promise<boolean>((answer) => (show ? show({ risks, answer }) : answer(false))));
  if (!accepted) {
    throw new ApiError('You went back, so nothing was changed.', 409);
  }
}
