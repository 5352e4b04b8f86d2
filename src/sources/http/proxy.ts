import { once } from '../../core/once';
import { sendWith, type Send } from './send';

/** Goes through the proxy that the environment names, as Node's own `fetch` does not. */
export function sendByEnvironment(): Send {
  const proxy = process.env.https_proxy || process.env.HTTPS_PROXY || '';
  const proxied = once(async () => {
    // This entry has only what Node itself takes of undici, which keeps the bundle small.
    const client = await import('undici/index-fetch.js');
    // curl and gh take a bare `host:port` too.
    const httpsProxy = proxy.includes('://') ? proxy : `http://${proxy}`;
    return { client, dispatcher: new client.EnvHttpProxyAgent({ httpProxy: '', httpsProxy }) };
  });
  return sendWith(async (url, options) => {
    // Plain HTTP only ever goes to this machine, and would show a proxy the token.
    if (!proxy || !/^https:\/\/(?!(?:localhost|127\.0\.0\.1|\[::1\])[:/])/.test(url))
      return fetch(url, options);
    const { client, dispatcher } = await proxied();
    return client.fetch(url, { ...options, dispatcher });
  });
}
