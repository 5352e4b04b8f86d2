// This file sends one request. The extension host loads this file, since VS Code's proxy and
// certificates apply only there.
import { findErrorCode } from '../../disk/errors';

export const TIMEOUT_MS = 10_000;
/** A body that is longer than this, once it is decompressed, is the failure `EFBIG`. */
export const MOST_BYTES = 20 * 2 ** 20;
export const REDIRECTS = [301, 302, 303, 307, 308];

/** What a request gives is plain data, so that it can pass between threads. A failure is the system's code for it. */
export type Sent =
  { status: number; headers: [string, string][]; body: Uint8Array } | { failure: string };

export type Send = (
  url: string,
  headers: Record<string, string>,
  signal?: AbortSignal,
) => Promise<Sent>;

type Fetch = (
  url: string,
  options: { headers: Record<string, string>; redirect: 'manual'; signal: AbortSignal },
) => Promise<{ status: number; headers: Iterable<[string, string]>; body: Body }>;

type Body = AsyncIterable<Uint8Array> | null;

export const sendWith =
  (fetch: Fetch): Send =>
  async (url, headers, signal) => {
    // `AbortSignal.any` holds its signals weakly. Reading `timeout` below keeps it from being collected.
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await fetch(url, {
        headers,
        redirect: 'manual',
        signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
      });
      const body = await readBody(response.body);
      if (body === undefined) return { failure: 'EFBIG' };
      return { status: response.status, headers: [...response.headers], body };
    } catch (error) {
      return {
        failure: timeout.aborted || signal?.aborted ? 'ETIMEDOUT' : causeOfFailure(error),
      };
    }
  };

/** Returns undefined as soon as the body passes the limit. Leaving the loop ends the download. */
async function readBody(body: Body): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > MOST_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `fetch` wraps the cause, and a proxy's refusal is wrapped twice. */
function causeOfFailure(error: unknown): string {
  const { cause } = error as { cause?: { cause?: { message?: string } } };
  const status = /^Proxy response \((\d+)\)/.exec(cause?.cause?.message ?? '')?.[1];
  if (status)
    return status === '407' ? 'the proxy wants a sign-in' : `the proxy answered ${status}`;
  return findErrorCode(cause) ?? 'a network error';
}
