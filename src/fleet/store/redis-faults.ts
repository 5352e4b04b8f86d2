// This file says why a Redis cannot be used, in words that never hold its password.
import { ignoreFailure } from '../../core/failures';
import { describeError, Refusal } from '../../core/refusal';
import { findErrorCode } from '../../disk/errors';

export class RedisFault extends Refusal {
  /** `verdict` stands alone where the address has just been typed. */
  constructor(readonly verdict: string) {
    super('unavailable', `${verdict} Connect Redis or FRESHLIST_REDIS_URL sets the address.`);
  }
}

/** An unescaped `/`, `?` or `#` in a password would make a part of it the host, which messages show. */
export function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (
    url?.hostname &&
    /^rediss?:$/.test(url.protocol) &&
    /^(?:\/\d*)?$/.test(url.pathname) &&
    !(url.search + url.hash).includes('@') &&
    decode(url.username + url.password) !== undefined
  )
    return url;
  throw new RedisFault(
    'A Redis address must look like redis://HOST:6379 or redis://:PASSWORD@HOST:6379, with any / ? # or % in the password percent-encoded.',
  );
}

export const NOT_REDIS = 'what answers there is not Redis';
export const HUNG_UP =
  'it hung up. Either it is not Redis, or it turned the connection away, as it does if it needs rediss://';

/** A cause is looked up by the code of a network error, or by the first word of a server's reply. */
const CAUSES: Record<string, string | undefined> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'its name could not be looked up',
  WRONGPASS: 'the password or the user is wrong',
  NOAUTH: 'it needs a password',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak TLS, so try redis://',
};

export function describeFault(url: URL, error: unknown): RedisFault {
  const said = describeError(error);
  const [known] = [findErrorCode(error), said.split(' ')[0]].flatMap(
    (key = '') => CAUSES[key] ?? [],
  );
  // A server that does not know a command repeats its arguments, perhaps cut short.
  const [beforeArguments = ''] = said.split(', with args');
  const safe = [url.password, decode(url.password)].reduce<string>(
    (text, secret) => (secret ? text.replaceAll(secret, '***') : text),
    beforeArguments,
  );
  return cannotUse(url, known ?? findErrorCode(error) ?? safe.replace(/\.$/, ''));
}

export const cannotUse = ({ host }: URL, cause: string): RedisFault =>
  new RedisFault(`Cannot use Redis at ${host}: ${cause}.`);

const decode = (text: string): string | undefined => ignoreFailure(() => decodeURIComponent(text));
