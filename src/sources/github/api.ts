import { MINUTE_MS } from '../../core/clock';
import { Refusal } from '../../core/refusal';
import type { Account } from '../http/account-cache';
import { type RawReply, type Service } from '../http/client';

const STATUS_CAUSES: Record<number, string> = {
  301: 'it has moved',
  302: 'a redirect to another host, which is never followed. Check whether this network wants a sign-in',
  403: "the token may not read this. Check the token's scopes",
  404: 'it does not exist, or the token cannot see it',
  410: 'it was deleted',
};

/** Describes GitHub's REST API, for one account. */
export const describeService = ({ base, token }: Account): Service => ({
  title: 'GitHub',
  base,
  headers: {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${token}`,
    'x-github-api-version': '2022-11-28',
  },
  paging: { size: 100, sizeParameter: 'per_page', numberParameter: 'page' },
  waitMsAfter,
  refusalFor: (status, url) => {
    if (status === 401)
      return new Refusal(
        'unreachable',
        'GitHub rejected the token (401). Sign in again, or set a new token.',
      );
    if (status === 403 && url.endsWith('/user'))
      return new Refusal(
        'unreachable',
        "GitHub knows no user for this token (403). A user's token is needed, and not an app's or an Actions workflow's.",
      );
    return new Refusal(
      'unavailable',
      `GitHub answered ${status}: ${STATUS_CAUSES[status] ?? 'try again later'}.`,
    );
  },
  // Single sign-on hides the organisations for which the token is not authorised.
  isPartial: (headers) => headers.get('x-github-sso')?.includes('partial-results') ?? false,
});

/** A 403 is a rate limit only if its headers or text say so. Otherwise it is a lack of permission. */
function waitMsAfter({ status, headers, text }: RawReply): number | undefined {
  const retryAfter = Number(headers.get('retry-after'));
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const isLimit =
    status === 429 || (status === 403 && (retryAfter || isSpent || /rate limit|abuse/i.test(text)));
  if (!isLimit) return undefined;
  const untilReset = isSpent ? Number(headers.get('x-ratelimit-reset')) * 1000 - Date.now() : 0;
  return [retryAfter * 1000, untilReset].find((ms) => ms > 0) ?? MINUTE_MS;
}
