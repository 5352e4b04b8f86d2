import { onTestFinished } from 'vitest';
import { startGitHub } from './github';
import { startRedis } from './redis';
import { makeVault } from './vault';

/** A vault on the real clock, connected to a GitHub of its own with this many assigned issues. */
export async function withGitHub(issueCount, files = {}, options = {}) {
  const hub = await startGitHub(issueCount);
  onTestFinished(hub.stop);
  const env = {
    FRESHLIST_GITHUB: '1',
    GITHUB_API_URL: hub.url,
    GH_ENTERPRISE_TOKEN: 'secret-token',
  };
  return {
    hub,
    vault: makeVault(files, {
      now: null,
      github: { apiUrl: hub.url, verify: true },
      env,
      ...options,
    }),
  };
}

export async function withRedis() {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  return { redis, options: { redisUrl: redis.url, env: { FRESHLIST_REDIS_URL: redis.url } } };
}
