import { toIncompleteProblem, type Problem } from '../../core/answers';

const ONLY_SOME = 'The token can see only some repositories';

/** Says what a token cannot see. GitHub leaves those issues out of its lists, and gives no sign of that. */
export function findBlindSpots(token: string, scopes: string | undefined): Problem[] {
  const cause = explainLimit(token, scopes);
  return cause
    ? [
        toIncompleteProblem(
          `${ONLY_SOME}: ${cause} Issues and review requests in the others are missing. A classic token with the "repo" scope sees them all.`,
        ),
      ]
    : [];
}

function explainLimit(token: string, scopes: string | undefined): string | undefined {
  if (token.startsWith('github_pat_'))
    return "it is fine-grained, and so sees no more than one owner's private ones.";
  if (token.startsWith('ghu_'))
    return 'it is from an app, and so sees private ones only where that app is installed.';
  const lacksRepo = scopes !== undefined && !scopes.split(/\s*,\s*/).includes('repo');
  return lacksRepo ? 'it lacks the "repo" scope, and so sees no private ones.' : undefined;
}
