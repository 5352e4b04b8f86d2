import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import type * as z from 'zod';
import { MINUTE_MS } from '../../core/clock';
import { classifyError, Refusal } from '../../core/refusal';
import { count } from '../../core/words';
import { parseRecord } from '../../disk/records';
import type { AccountCache } from './account-cache';
import { REDIRECTS, type Send } from './send';

/** A renamed repository answers with a redirect. Only a redirect to the same origin is followed. */
const MOST_REDIRECTS = 3;
/** A failed request is sent again after these pauses, each stretched at random so that agents do not retry at once. */
const RETRY_PAUSES_MS = [100, 400];
const BROKEN_CONNECTION = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

/**
 * Says whether a failure may pass by itself. `unreachable` is one that every other request would
 * meet too, so no more are made. `server-error` is one request's, each time that it was tried.
 */
export const isPassing = (error: unknown): boolean =>
  ['unreachable', 'server-error'].includes(classifyError(error));

export interface RawReply {
  status: number;
  headers: Headers;
  text: string;
}

export interface Reply<T> {
  body: T;
  headers: Headers;
  etag?: string;
  next?: string;
  isPartial: boolean;
}

/** A service holds what is particular to one JSON API. */
export interface Service {
  title: string;
  /** The base has no trailing slash. No request goes to another origin, since `headers` hold the token. */
  base: string;
  headers: Record<string, string>;
  /** Paging gives the most rows that a page may hold, and the query parameters for a page's size and number. */
  paging: { size: number; sizeParameter: string; numberParameter: string };
  /** Returns how long to wait if a reply is a rate limit. */
  waitMsAfter(reply: RawReply): number | undefined;
  /** Explains any status but 200. The sentence must not quote the server, which could echo the token. */
  refusalFor(status: number, url: string): Refusal;
  /** Says whether the server reports that it left rows out. */
  isPartial?(headers: Headers): boolean;
}

export interface ClientOptions {
  cache: AccountCache;
  /** Bounds the requests in flight. All clients of a source share one. */
  limit: LimitFunction;
  signal: AbortSignal;
  send: Send;
  /** The client's requests have a rate limit of this name, and reaching it stops no other client. */
  quota?: string | undefined;
}

/** A client reads a JSON API. After an outage it sends nothing more, so each round of requests has its own. */
export class HttpClient {
  private outage: Refusal | undefined;

  constructor(
    readonly service: Service,
    private readonly options: ClientOptions,
  ) {}

  url(path: string): string {
    return this.service.base + path;
  }

  /** Returns undefined for "not modified", which only a request with an ETag can get. */
  get<T>(url: string, schema: z.ZodType<T>, etag?: string): Promise<Reply<T> | undefined> {
    return this.options.limit(async () => {
      if (this.outage) throw this.outage;
      try {
        return await this.request(url, schema, etag);
      } catch (error) {
        if (error instanceof Refusal && error.code === 'unreachable') this.outage = error;
        throw error;
      }
    });
  }

  async getFresh<T>(url: string, schema: z.ZodType<T>): Promise<Reply<T>> {
    const reply = await this.get(url, schema);
    if (!reply) throw this.foreignReply();
    return reply;
  }

  private async request<T>(
    url: string,
    schema: z.ZodType<T>,
    etag?: string,
  ): Promise<Reply<T> | undefined> {
    const { service } = this;
    const { cache, quota } = this.options;
    if (!URL.canParse(url) || new URL(url).origin !== new URL(service.base).origin) {
      throw new Refusal(
        'unavailable',
        `${service.title}'s reply links to another host for its next page. The token is never sent there.`,
      );
    }
    const waitUntil = Math.max(cache.findWaitEnd(), quota ? cache.findWaitEnd(quota) : 0);
    if (waitUntil > Date.now()) throw this.rateLimited(waitUntil);

    const reply = await this.sendPatiently(url, etag);
    const { status, headers, text } = reply;
    if (status === 304 && etag) return undefined;
    if (status !== 200) {
      const waitMs = service.waitMsAfter(reply);
      if (waitMs) throw this.rateLimited(cache.startWait(waitMs, quota));
      const refusal = service.refusalFor(status, url);
      throw status >= 500 ? new Refusal('server-error', refusal.message) : refusal;
    }
    const body = parseRecord(text, schema);
    if (body === undefined) throw this.foreignReply();
    const next = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(headers.get('link') ?? '')?.[1];
    return {
      body,
      headers,
      etag: headers.get('etag') ?? undefined,
      next: next && URL.canParse(next, url) ? new URL(next, url).href : next,
      isPartial: service.isPartial?.(headers) ?? false,
    };
  }

  /** A server's error or a broken connection often passes at once. */
  private async sendPatiently(url: string, etag?: string): Promise<RawReply> {
    for (const pauseMs of RETRY_PAUSES_MS) {
      try {
        const reply = await this.send(url, etag);
        if (reply.status < 500) return reply;
      } catch (error) {
        if (!(error instanceof Refusal && BROKEN_CONNECTION.includes(String(error.cause))))
          throw error;
      }
      await sleep(pauseMs * (1 + Math.random()));
    }
    return this.send(url, etag);
  }

  private async send(url: string, etag?: string): Promise<RawReply> {
    const { title, headers } = this.service;
    const { signal, send } = this.options;
    const all = { 'user-agent': 'freshlist', ...headers, ...(etag && { 'if-none-match': etag }) };
    for (let redirects = 0; ; redirects++) {
      const sent = await send(url, all, signal);
      if ('failure' in sent)
        throw new Refusal('unreachable', failureInWords(sent.failure, title, new URL(url).host), {
          cause: sent.failure,
        });
      const text = new TextDecoder().decode(sent.body);
      const reply = { status: sent.status, headers: new Headers(sent.headers), text };
      const location = REDIRECTS.includes(reply.status) && reply.headers.get('location');
      const next = location && URL.canParse(location, url) ? new URL(location, url) : undefined;
      if (next?.origin !== new URL(url).origin || redirects === MOST_REDIRECTS) return reply;
      url = next.href;
    }
  }

  private rateLimited(until: number): Refusal {
    const wait = count(Math.ceil((until - Date.now()) / MINUTE_MS), 'more minute');
    return new Refusal(
      'unreachable',
      `${this.service.title}'s rate limit was reached. Freshlist waits ${wait} before it asks again.`,
    );
  }

  private foreignReply(): Refusal {
    const { base, title } = this.service;
    return new Refusal(
      'unreachable',
      `The reply from ${new URL(base).host} is not ${title}'s. Check the API address, and whether this network wants a sign-in.`,
    );
  }
}

function failureInWords(code: string, title: string, host: string): string {
  if (code === 'ETIMEDOUT')
    return `${title} timed out: it did not answer in time. Check the connection.`;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return `The certificate of ${host} is not trusted (${code}). If this network inspects traffic, name its certificate in NODE_EXTRA_CA_CERTS.`;
  return `Cannot reach ${title} at ${host} (${code}). Check the connection, and any proxy.`;
}
