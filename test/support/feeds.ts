import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { needProgram } from '../../scripts/lib/programs.mjs';
import { freePort } from './redis';
import { DAY, tempFolder } from './vault';

/** Every feed's address holds this, and nothing that Freshlist prints may. */
export const SECRET = 'open-sesame';

export const wrapEvents = (...events) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:test', ...events.flat(), 'END:VCALENDAR', ''].join(
    '\r\n',
  );

export function writeEvent(title, { day = DAY, more = [] } = {}) {
  const date = day.replaceAll('-', '');
  const times = [`DTSTART:${date}T140000Z`, `DTEND:${date}T150000Z`];
  return ['BEGIN:VEVENT', `UID:${title}`, `SUMMARY:${title}`, ...times, ...more, 'END:VEVENT'];
}

export const calendarOf = (...titles) => wrapEvents(...titles.map((title) => writeEvent(title)));

/** A feed on the loopback address. Its `answer` is a body, or a function of the response and the request. */
export async function startFeed(answer) {
  const server = createServer((request, response) => {
    feed.requests.push(request);
    if (typeof feed.answer === 'function') feed.answer(response, request);
    else response.end(feed.answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}/${SECRET}/basic.ics`;
  const feed = { answer, address, requests: [], stop: () => server.close().closeAllConnections() };
  onTestFinished(feed.stop);
  return feed;
}

/** A real Radicale with one empty calendar. */
export async function startRadicale() {
  const host = `127.0.0.1:${await freePort()}`;
  const flags = ['--config', '', '--server-hosts', host, '--auth-type', 'none'];
  const server = spawn(
    needProgram('radicale'),
    [...flags, '--storage-filesystem-folder', tempFolder()],
    {
      stdio: 'ignore',
    },
  );
  const ended = once(server, 'exit');
  onTestFinished(async () => void (server.kill('SIGKILL'), await ended));
  const headers = {
    authorization: `Basic ${btoa(`me:${SECRET}`)}`,
    'content-type': 'text/calendar',
  };
  async function ask(method, name, body?) {
    const { status } = await fetch(`http://${host}/me/work/${name}`, { method, headers, body });
    if (status >= 300) throw new Error(`Radicale answered ${method} with ${status}.`);
  }
  while (!(await fetch(`http://${host}/.web/`).catch(() => undefined))) {
    if (server.exitCode !== null) throw new Error(`Radicale ended with ${server.exitCode}.`);
    await sleep(100);
  }
  await ask('MKCALENDAR', '');
  return {
    address: `http://me:${SECRET}@${host}/me/work/`,
    put: (name, text) => ask('PUT', name, text),
  };
}
