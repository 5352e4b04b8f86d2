// This file downloads one feed. Each refusal goes on from the calendar's name, and is worded here,
// since a library's error or a server's answer may repeat the address.
import { once } from 'node:events';
import { unescape } from 'node:querystring';
import { Refusal } from '../../core/refusal';
import type { SourceContext } from '../contract/row';
import { isPrivateRoute } from '../http/routes';
import { MOST_BYTES, REDIRECTS, TIMEOUT_MS, type Sent } from '../http/send';
import { mayRedirect, parseAddress } from './addresses';
import { decodeCalendar } from './text';

const MOST_REDIRECTS = 5;
/** Outlook answers with an error unless the client looks like Chrome or Firefox. */
const USER_AGENT =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Freshlist';

/** By these headers of its last answer, a server can tell that the feed is unchanged. */
export interface Validators {
  etag?: string | undefined;
  lastModified?: string | undefined;
}

export interface Download {
  text: string;
  validators: Validators;
}

type Network = Pick<SourceContext, 'send' | 'signal'>;

export const refuseSize = (): Refusal =>
  new Refusal('too-large', `is larger than the limit of ${MOST_BYTES / 2 ** 20} MB.`);

export function checkAddress(address: string): URL {
  const url = parseAddress(address);
  if (!url) throw new Refusal('misconfigured', 'has a malformed address. Copy it again.');
  if (isPrivateRoute(url)) return url;
  throw new Refusal(
    'misconfigured',
    'was not fetched, since its address is a password and would not be encrypted. Use one that starts with https or webcal.',
  );
}

/** Returns undefined if the server says that the validators still hold. */
export async function download(
  start: URL,
  known: Validators,
  network: Network,
): Promise<Download | undefined> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  const signal = AbortSignal.any([network.signal, giveUp.signal]);
  // One deadline covers every redirect. It is kept here, since a signal cannot reach the editor's sender.
  const deadline = once(signal, 'abort').then(() => Promise.reject(refuseFailure('ETIMEDOUT')));
  try {
    return await Promise.race([follow(start, known, { ...network, signal }), deadline]);
  } finally {
    clearTimeout(timer);
    giveUp.abort();
  }
}

async function follow(
  start: URL,
  known: Validators,
  network: Network,
): Promise<Download | undefined> {
  let url = start;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const sent = await request(url, start, known, network);
    if ('failure' in sent) throw refuseFailure(sent.failure);
    const { status, body } = sent;
    const { etag, location, 'last-modified': lastModified } = Object.fromEntries(sent.headers);
    if (status === 200)
      return { text: decodeCalendar(Buffer.from(body)), validators: { etag, lastModified } };
    if (status === 304 && (known.etag ?? known.lastModified)) return undefined;
    if (!REDIRECTS.includes(status) || !location) throw refuseStatus(status);
    const next = parseAddress(location, url);
    if (!next || !mayRedirect(url, next))
      throw new Refusal(
        'unsafe',
        'redirects to an address that is malformed, is not HTTPS, or is on this machine, so that was not followed.',
      );
    url = next;
  }
  throw new Refusal('server-error', `redirects more than ${MOST_REDIRECTS} times.`);
}

/** `fetch` takes no user and password in an address. They go in a header, and only to their own origin. */
function request(
  url: URL,
  { origin, username, password }: URL,
  { etag, lastModified }: Validators,
  { send, signal }: Network,
): Promise<Sent> {
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  const headers = {
    'user-agent': USER_AGENT,
    accept: 'text/calendar, */*;q=0.5',
    ...((username || password) && url.origin === origin && { authorization: `Basic ${login}` }),
    ...(etag && { 'if-none-match': etag }),
    ...(lastModified && { 'if-modified-since': lastModified }),
  };
  if (signal.aborted) throw refuseFailure('ETIMEDOUT');
  return send(url.origin + url.pathname + url.search, headers, signal);
}

function refuseFailure(failure: string): Refusal {
  if (failure === 'EFBIG') return refuseSize();
  return new Refusal(
    'unreachable',
    failure === 'ETIMEDOUT' ? 'did not answer in time.' : `cannot be reached (${failure}).`,
  );
}

const refuseStatus = (status: number): Refusal =>
  [401, 403, 404, 410].includes(status)
    ? new Refusal(
        'unavailable',
        `was refused with HTTP ${status}. Its address may have been reset or withdrawn, so copy it again.`,
      )
    : new Refusal('server-error', `answered with HTTP ${status}.`);
