// Each sample is what a release's own build left on the disk or in Redis. Only what belonged to the
// machine or to the moment was replaced, by a <placeholder>. A time is its distance from the start of the run.
import { Redis } from 'ioredis';
import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { startRedis } from '../support/redis';
import { TOKEN, makeHome } from './product';

/** Long enough ago that nothing in a sample is in the future, except what had yet to expire. */
const AGE_MS = 60_000;

const TIME_FORMS = {
  ms: String,
  iso: (time) => new Date(time).toISOString(),
  base36: (time) => time.toString(36).padStart(9, '0'),
};

/** How both releases named a folder after a text. */
const digest = (text) => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** A sample as it would be if it had been made in this home folder a minute ago. */
export function fill(sample, { folder, vault, env }) {
  const start = Date.now() - AGE_MS;
  const values = {
    day: TIME_FORMS.iso(start).slice(0, 10),
    node: process.execPath,
    cli,
    home: folder,
    api: env.GITHUB_API_URL,
    'vault digest': digest(vault),
    'claim scope': digest(`vault ${vault}`),
    'account digest': digest(`${env.GITHUB_API_URL}\n${TOKEN}`),
  };
  return JSON.parse(
    JSON.stringify(sample)
      .replace(/"<number \+(\d+)>"/g, (_, ms) => String(start + Number(ms)))
      .replace(/<(\w+) \+(\d+)>/g, (_, form, ms) => TIME_FORMS[form](start + Number(ms)))
      .replace(/<([a-z ]+)>/g, (_, name) => values[name]),
  );
}

/** Puts a sample's notes, state folder and Redis keys in place, and returns the home and the filled sample. */
export async function restore(sample, home = makeHome()) {
  const filled = fill(sample, home);
  writeFiles(home.vault, filled.notes ?? {});
  writeFiles(home.state, filled.state ?? {});
  if (filled.redis) {
    const server = await startRedis();
    onTestFinished(server.stop);
    home.env.FRESHLIST_REDIS_URL = server.url;
    const client = new Redis(server.url);
    for (const [command, ...args] of filled.redis) await client.call(command, ...args);
    await client.quit();
  }
  return { home, ...filled };
}
