import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, inheritConnections, launchFor } from '../../src/app/connections';
import { isWhole } from '../../src/core/answers';
import { MINUTE_MS } from '../../src/core/clock';
import { readAgenda } from '../../src/day/agenda';
import { briefing, freshnessReport } from '../../src/day/briefing';
import { LiveReads } from '../../src/day/live-reads';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { describeFreshness } from '../../src/editor/window/freshness';
import { parseCalendar } from '../../src/sources/calendar/ics';
import { MOST_BYTES, TIMEOUT_MS } from '../../src/sources/http/send';
import { calendarOf, SECRET, startFeed, wrapEvents, writeEvent } from '../support/feeds';
import { DAY, makeVault, titles, TODAY } from '../support/vault';

vi.mock('../../src/sources/calendar/ics', { spy: true });

/** Each call of `open` stands for another process, which shares only the state folder. */
function setUp(addresses, host = {}) {
  const vault = makeVault({ [TODAY]: '- [ ] Paint\n' });
  const open = (more = {}) =>
    vault.open(
      { sources: { calendar: { addresses: [addresses].flat().join('\n'), ...more } } },
      host,
    );
  const summarize = (answer, events) => {
    expect(JSON.stringify(answer)).not.toContain(SECRET);
    const status = answer.sources.find(({ name }) => name === 'calendar');
    return { ...status, events: titles(events), isWhole: isWhole(answer.sources) };
  };
  return {
    vault,
    open,
    fetch: (app = open(), request = {}) =>
      readAgenda(app, request).then((answer) => summarize(answer, answer.days[0].events)),
    glance: (app = open()) => briefing(app).then((answer) => summarize(answer, answer.events)),
  };
}

function passMinutes(minutes) {
  vi.setSystemTime(Date.now() + minutes * MINUTE_MS);
  onTestFinished(() => vi.useRealTimers());
}

const listStored = ({ stateFolder }) =>
  readdirSync(join(stateFolder, 'copies'), { recursive: true })
    .map((name) => join(stateFolder, 'copies', name))
    .filter((file) => statSync(file).isFile());

const redirect = (location) => (response) => response.writeHead(302, { location }).end();

describe('freshness', () => {
  test('a copy serves other processes for five minutes, and never an agenda', async () => {
    const feed = await startFeed(calendarOf('Sync'));
    const { fetch, glance } = setUp(feed.address);
    const first = await glance();
    expect(first).toMatchObject({ state: 'fresh', events: ['Sync'] });
    feed.answer = calendarOf('Moved');
    passMinutes(4);
    expect(await glance()).toEqual({ ...first, state: 'cached', recent: true, isWhole: true });
    passMinutes(1);
    expect(await glance()).toMatchObject({ state: 'fresh', events: ['Moved'] });
    feed.answer = calendarOf('Again');
    expect(await fetch()).toMatchObject({ state: 'fresh', events: ['Again'] });
    passMinutes(-60);
    expect((await glance()).state).toBe('fresh');
    expect(feed.requests).toHaveLength(4);
  });

  test('the editor does not warn of a recent copy, reads when it expires, and fetches on Refresh', async () => {
    const feed = await startFeed(calendarOf('Sync'));
    const { open, glance } = setUp(feed.address, { now: undefined });
    const { readAt } = await glance();
    const app = open();
    const live = new LiveReads(app, () => undefined);
    await live.refresh('decision').all;
    const snapshot = takeSnapshot(app, live, new Map());
    expect(describeFreshness(snapshot)).toMatchObject({ isWarning: false, warning: undefined });
    expect(snapshot.lists).toMatchObject({ down: [], problems: [], isWhole: true });
    expect(snapshot.staleAt).toBeLessThanOrEqual(Date.parse(readAt) + 5 * MINUTE_MS);
    expect(isWhole((await freshnessReport(open())).sources)).toBe(true);
    expect(feed.requests).toHaveLength(1);

    feed.answer = '<html>';
    await live.refresh('everything').all;
    const { warning } = describeFreshness(takeSnapshot(app, live, new Map()));
    expect(warning).toMatch(/^Calendar: remembered from .*a web page/);
  });

  test('validators and a browser-like name are sent, and 304 renews the copy', async () => {
    const lastModified = 'Tue, 12 May 2026 08:00:00 GMT';
    const feed = await startFeed((response, { headers }) =>
      headers['if-none-match'] === '"a"' && headers['if-modified-since'] === lastModified
        ? response.writeHead(304).end()
        : response
            .writeHead(200, { etag: '"a"', 'last-modified': lastModified })
            .end(calendarOf('Sync')),
    );
    const { fetch, glance } = setUp(feed.address);
    await fetch();
    passMinutes(10);
    expect(await fetch()).toMatchObject({ state: 'fresh', events: ['Sync'] });
    expect((await glance()).recent).toBe(true);
    expect(feed.requests.map(({ headers }) => headers['if-none-match'])).toEqual([
      undefined,
      '"a"',
    ]);
    expect(feed.requests[0].headers['user-agent']).toMatch(/^Mozilla\/5\.0 \(.*Chrome\//);
  });

  test.each(['feed', 'file'])(
    'an unchanged %s is parsed once, whatever its stamps',
    async (kind) => {
      const feed = await startFeed('');
      const file = join(makeVault().home, 'work.ics');
      const publish = (title, stamp) => {
        feed.answer = wrapEvents(writeEvent(title, { more: [`DTSTAMP:2026051${stamp}T000000Z`] }));
        writeFileSync(file, feed.answer);
      };
      const { open, fetch } = setUp(kind === 'feed' ? feed.address : file);
      const app = open();
      parseCalendar.mockClear();
      publish('Sync', 1);
      await fetch(app);
      publish('Sync', 2);
      await fetch(app, { day: 'tomorrow' });
      expect((await fetch()).events).toEqual(['Sync']);
      expect(parseCalendar).toHaveBeenCalledTimes(1);
      publish('Moved', 3);
      expect((await fetch(app)).events).toEqual(['Moved']);
    },
  );

  test("kept days are not used for another person's address or another zone", async () => {
    const more = ['ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.com'];
    const feed = await startFeed(wrapEvents(writeEvent('Sync', { more })));
    const { vault, open, fetch } = setUp(feed.address);
    vault.write({ '.freshlist/config.json': { timeZone: 'UTC' } });
    expect((await fetch()).events).toEqual(['Sync']);
    expect((await fetch(open({ email: 'me@example.com' }))).events).toEqual([]);
    vault.write({ '.freshlist/config.json': { timeZone: 'Pacific/Auckland' } });
    expect((await fetch(open(), { day: DAY })).events).toEqual([]);
  });

  test('an unknown zone is a problem, also when the days were kept', async () => {
    const event = writeEvent('Sync').map((line) =>
      line.replace(/^(DT\w+):(.*)Z/, '$1;TZID=Atlantis:$2'),
    );
    const { open, fetch, glance } = setUp((await startFeed(wrapEvents(event))).address);
    const report = async () => (await freshnessReport(open())).sources[1];
    for (const read of [fetch, glance, report])
      expect((await read()).problems).toMatchObject([
        { message: expect.stringContaining('Atlantis') },
      ]);
  });

  test.each(['text.ics', 'copy.json', 'sound.json', 'days'])(
    'a damaged %s costs no events',
    async (name) => {
      const { vault, glance } = setUp((await startFeed(calendarOf('Sync'))).address);
      await glance();
      truncateSync(
        listStored(vault).find((file) => file.includes(`/${name}`)),
        20,
      );
      expect(await glance()).toMatchObject({ events: ['Sync'], problems: [] });
    },
  );

  test('a process that cannot write the state folder keeps its own copy', async () => {
    const feed = await startFeed(calendarOf('Sync'));
    const { vault, open, glance } = setUp(feed.address);
    writeFileSync(vault.stateFolder, '');
    const app = open();
    await glance(app);
    expect(await glance(app)).toMatchObject({ events: ['Sync'], recent: true });
  });
});

describe.each(['feed', 'file'])('the bytes of a %s', (kind) => {
  // In UTF-16, the bytes of the last two characters look like a fold before half a character.
  const TITLE = 'Café 会議 🎉 ऊउ\u200aé';
  const text = wrapEvents(writeEvent(TITLE), ['BEGIN:VEVENT', 'END:VEVENT']);
  const inUtf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  const foldBytes = (fold) =>
    Buffer.from(
      Buffer.from(text)
        .toString('latin1')
        .replace(/[\x80-\xff]/g, `${fold}$&`),
      'latin1',
    );

  async function read(bytes) {
    const file = join(makeVault().home, 'work.ics');
    writeFileSync(file, bytes);
    const { fetch, glance } = setUp(kind === 'feed' ? (await startFeed(bytes)).address : file);
    const { events, problems } = await fetch();
    expect((await glance()).events).toEqual(events);
    return { events, problems: problems.map(({ message }) => message) };
  }

  test.each([
    ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', inUtf16()],
    ['UTF-16BE', inUtf16().swap16()],
  ])('may be %s', async (_, bytes) => {
    expect(await read(bytes)).toEqual(await read(Buffer.from(text)));
  });

  test.each(['\r\n ', '\n\t'])('may be folded with %j inside a character', async (fold) => {
    const bytes = foldBytes(fold);
    const line = bytes.toString().split('\n').length - 3;
    expect(await read(bytes)).toEqual({
      events: (await read(Buffer.from(text))).events,
      problems: [expect.stringContaining(`at line ${line} is left out`)],
    });
  });
});

describe('a bad feed', () => {
  const pour = (response) => {
    while (response.write(Buffer.alloc(1 << 20, 'x')));
    response.once('drain', () => pour(response));
  };
  const bomb = (response) =>
    response
      .writeHead(200, { 'content-encoding': 'gzip' })
      .end(gzipSync(Buffer.alloc(MOST_BYTES + 1)));

  test.each([
    ['a page', `<html>No /${SECRET}/</html>`, 'malformed', 'a web page'],
    ['other text', `Cannot GET /${SECRET}/`, 'malformed', 'not a calendar'],
    ['nothing', '', 'malformed', 'empty'],
    ['a part', calendarOf('A', 'B').slice(0, -40), 'malformed', 'cut short'],
    ['404', (response) => response.writeHead(404).end(), 'unavailable', 'HTTP 404'],
    ['500', (response) => response.writeHead(500).end(calendarOf()), 'server-error', 'HTTP 500'],
    ['304 unasked', (response) => response.writeHead(304).end(), 'server-error', 'HTTP 304'],
    ['a hang-up', (response) => response.destroy(), 'unreachable', 'cannot be reached'],
    ['no end', pour, 'too-large', '20 MB'],
    ['too much, compressed', bomb, 'too-large', '20 MB'],
    ['a loop', redirect(`/${SECRET}/again`), 'server-error', 'more than 5 times'],
  ])('that answers with %s is failed, or cached', async (_, answer, code, words) => {
    const feed = await startFeed(answer);
    const { fetch } = setUp(feed.address);
    const problems = [{ code, message: expect.stringContaining(words) }];
    expect(await fetch()).toMatchObject({ state: 'failed', readAt: null, problems });
    feed.answer = calendarOf('Sync');
    const { readAt } = await fetch();
    feed.answer = answer;
    expect(await fetch()).toMatchObject({ state: 'cached', readAt, events: ['Sync'], problems });
  });

  test('is given up on at the deadline, even by a sender that no signal reaches', async () => {
    let onAsked;
    const asked = new Promise((resolve) => (onAsked = resolve));
    const send = () => new Promise(() => onAsked());
    const { open } = setUp(`https://feeds.test/${SECRET}`, { send });
    const app = open();
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const reading = app.eventSources[0].read({ clock: app.clock() });
    await asked;
    vi.advanceTimersByTime(TIMEOUT_MS);
    expect((await reading).status.problems[0].message).toBe(
      'Calendar (feeds.test) did not answer in time.',
    );
  });

  test('is left alone for longer each time, except by an agenda', async () => {
    const feed = await startFeed((response) => response.writeHead(503).end());
    const { fetch, glance } = setUp(feed.address);
    const counts = [];
    for (const minutes of [0, 0.5, 0.6, 1.5, 0.6]) {
      passMinutes(minutes);
      expect((await glance()).problems).toHaveLength(1);
      counts.push(feed.requests.length);
    }
    expect(counts).toEqual([1, 1, 2, 2, 3]);
    feed.answer = calendarOf('Sync');
    await fetch();
    expect(await glance()).toMatchObject({ events: ['Sync'], problems: [] });
  });

  test('is asked again by the Freshness Report, though its copy is recent', async () => {
    const feed = await startFeed(calendarOf('Sync'));
    const { open, fetch } = setUp(feed.address);
    await fetch();
    feed.answer = '<html>';
    await fetch();
    expect(isWhole((await freshnessReport(open())).sources)).toBe(false);
    feed.answer = calendarOf('Sync');
    expect(isWhole((await freshnessReport(open())).sources)).toBe(true);
  });

  test('does not lose the other calendars', async () => {
    const [good, bad] = [await startFeed(calendarOf('Sync')), await startFeed('<html>')];
    const { home } = makeVault();
    writeFileSync(join(home, 'home.ics'), `\uFEFF${calendarOf('Choir')}`);
    const files = ['home.ics', 'gone.ics'].map((name) => join(home, name));
    const { events, state, problems } = await setUp([bad.address, good.address, ...files]).fetch();
    expect([events.sort(), state]).toEqual([['Choir', 'Sync'], 'failed']);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Calendar 1 \(a feed on this machine\) cannot be used/),
      'Calendar 4 (gone.ics) cannot be read: it does not exist.',
    ]);
  });

  test('a good calendar is no answer when every source of tasks is down', async () => {
    const { vault } = setUp([]);
    const sources = { calendar: { addresses: (await startFeed(calendarOf('Sync'))).address } };
    const app = vault.open({ vaults: [join(vault.home, 'gone')], sources });
    await expect(briefing(app)).rejects.toThrow('gone');
    expect((await readAgenda(vault.open({ vaults: [], sources }))).days[0].events).toHaveLength(1);
  });
});

describe('an address', () => {
  /** These requests go to a function, and never to a network. */
  async function trace(address, location?) {
    const sent = [];
    const send = async (url, { authorization }) => {
      sent.push([url, authorization].join(' ').trim());
      return location && sent.length === 1
        ? { status: 302, headers: [['location', location]], body: Buffer.alloc(0) }
        : { status: 200, headers: [], body: Buffer.from(calendarOf('Sync')) };
    };
    const { addresses } = connect(
      { vaults: [], isOn: () => false },
      { FRESHLIST_CALENDARS: address },
    ).sources.calendar;
    return { sent, ...(await setUp(addresses, { send }).fetch()) };
  }

  test('webcal means https, and a password goes only to its own origin', async () => {
    const { sent, events } = await trace(
      `WEBCAL://me:${SECRET}%21@a.test/x?k=1`,
      'https://b.test/y',
    );
    const login = btoa(`me:${SECRET}!`);
    expect(sent).toEqual([`https://a.test/x?k=1 Basic ${login}`, 'https://b.test/y']);
    expect(events).toEqual(['Sync']);
  });

  test.each([
    `http://a.test/${SECRET}`,
    `http://127.0.0.1.a.test/${SECRET}`,
    `ftp://a.test/${SECRET}`,
    `https://me:${SECRET}@/x`,
    `https://[${SECRET}/x`,
    `a.test/${SECRET}.ics`,
    `a.test?key=${SECRET}.ics`,
    `"https://a.test/${SECRET}.ics"`,
    `https//a.test/${SECRET.repeat(40)}`,
  ])('%s is neither fetched nor repeated', async (address) => {
    expect(await trace(address)).toMatchObject({ sent: [], state: 'failed' });
  });

  test.each([
    ['https://a.test/', `http://a.test/${SECRET}`, 'failed'],
    ['https://a.test/', 'http://127.0.0.1/', 'failed'],
    ['https://a.test/', 'https://localhost./', 'failed'],
    ['https://a.test/', 'https://[::ffff:127.0.0.1]/', 'failed'],
    ['https://a.test/', 'https://0/', 'failed'],
    ['https://a.test/', 'file:///work.ics', 'failed'],
    ['http://localhost/', 'http://a.test/', 'failed'],
    ['http://localhost/', 'http://127.0.0.1:8080/', 'fresh'],
    ['http://localhost/', 'https://a.test/', 'fresh'],
  ])('a redirect from %s to %s is %s', async (from, to, expected) => {
    const { sent, state } = await trace(from, to);
    expect([state, sent.length]).toEqual([expected, expected === 'fresh' ? 2 : 1]);
  });

  test('is in no stored file, even if the feed repeats it', async () => {
    const feed = await startFeed('');
    const source = `SOURCE:${feed.address}`.replace('/basic', '/ba\r\n sic');
    feed.answer = wrapEvents(source, writeEvent('Sync'));
    const { vault, fetch } = setUp(feed.address);
    await fetch();
    feed.stop();
    await fetch();
    expect(listStored(vault)).toHaveLength(5);
    for (const file of listStored(vault)) {
      expect(file + readFileSync(file, 'utf8')).not.toContain(SECRET);
      expect(statSync(file).mode & 0o777).toBe(0o600);
    }
  });

  test("is never taken from the editor's settings, which a workspace can give", () => {
    const setting = () => `https://a.test/${SECRET}`;
    expect(connect({ vaults: [], isOn: () => true, setting }, {}).sources.calendar).toBeUndefined();
  });

  test('adds to those given in other ways, and reaches no other process', () => {
    const [first, second] = [`https://a.test/${SECRET}`, `https://b.test/${SECRET}`];
    const connections = connect(
      { vaults: [], isOn: () => false, trusted: { calendar: { addresses: first } } },
      {
        FRESHLIST_CALENDARS: ` ${second}\r\n\r\n${first}\n`,
        FRESHLIST_CALENDAR_EMAIL: 'me@a.test',
      },
    );
    expect(connections.sources).toEqual({
      calendar: { addresses: `${first}\n${second}`, email: 'me@a.test' },
    });
    expect(launchFor(connections)).toEqual({ flags: ['--no-vault'], env: {} });
    expect(inheritConnections(connections)).toHaveProperty('FRESHLIST_CALENDARS', undefined);
  });
});
