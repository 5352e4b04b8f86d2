import { spawn } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { builtCli } from '../support/build';
import {
  calendarOf,
  SECRET,
  startFeed,
  startRadicale,
  wrapEvents,
  writeEvent,
} from '../support/feeds';
import { serve } from '../support/mcp';
import { outcomeOf } from '../support/outcome';
import { DAY, makeVault, NOW, titles, TODAY } from '../support/vault';

const withFeed = ({ address }) =>
  makeVault({ [TODAY]: '- [ ] Paint\n' }, { env: { FRESHLIST_CALENDARS: address } });

function finish(child, input = '') {
  child.stdin.end(input);
  return outcomeOf(child);
}

test('an occurrence that is changed in Radicale is seen at the next read', async () => {
  const radicale = await startRadicale();
  const series = writeEvent('Sync', { day: '2026-05-06', more: ['RRULE:FREQ=WEEKLY'] });
  await radicale.put('sync.ics', wrapEvents(series));
  const vault = withFeed(radicale);
  const server = await serve(vault);
  const listStarts = ({ days }) =>
    days.flatMap(({ events }) =>
      events.map(({ start }) => new Date(start).toISOString().slice(0, 13)),
    );
  expect(listStarts(await vault.json('agenda', '--days', '8'))).toEqual([
    `${DAY}T14`,
    '2026-05-20T14',
  ]);
  expect(listStarts(await server.call('get_agenda'))).toEqual([`${DAY}T14`]);

  const moved = writeEvent('Sync').map((line) => line.replace('T14', 'T16').replace('T15', 'T17'));
  await radicale.put(
    'sync.ics',
    wrapEvents(series, moved.toSpliced(1, 0, 'RECURRENCE-ID:20260513T140000Z')),
  );
  expect(listStarts(await server.call('get_agenda'))).toEqual([`${DAY}T16`]);
  expect(listStarts(await vault.json('agenda', '--days', '8'))).toEqual([
    `${DAY}T16`,
    '2026-05-20T14',
  ]);
});

test('flags and the variable add up, and a recent copy raises no warning', async () => {
  const feed = await startFeed(calendarOf('Sync'));
  const vault = withFeed(feed);
  for (const name of ['Choir', 'Lab'])
    writeFileSync(join(vault.home, `${name}.ics`), calendarOf(name));
  const { events } = await vault.json('list', '--calendar', 'Choir.ics', '--calendar', 'Lab.ics');
  expect(titles(events).sort()).toEqual(['Choir', 'Lab', 'Sync']);
  feed.stop();
  for (const command of ['list', 'next', 'review', 'doctor', 'hook']) {
    const { code, stdout, stderr } = await finish(vault.start([command]));
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).not.toMatch(/remembered from|Calendar: failed|could be read/);
  }
});

test('claims, changes and the runner ask no feed, and a command gets no address', async () => {
  const feed = await startFeed(() => undefined);
  const vault = withFeed(feed);
  const { claim } = await vault.json('next', '--claim', 'a');
  await vault.json('done', claim.id, '--owner', 'a');
  expect((await vault.json('next', '--claim', 'a')).retryAfter).toBeUndefined();
  await vault.json('add', 'Sand');
  const seen = join(vault.home, 'seen');
  const command = ['sh', '-c', '(env; cat) > "$0"', seen];
  expect((await vault.run('work', '--where', 'is:open', '--', ...command)).code).toBe(0);
  expect(readFileSync(seen, 'utf8')).toContain('FRESHLIST_TASK_ID');
  expect(readFileSync(seen, 'utf8')).not.toContain(SECRET);
  expect(feed.requests).toEqual([]);
});

test('a hook answers beside a feed that drips, and the next does not ask it again', async () => {
  const feed = await startFeed((response) => {
    const timer = setInterval(() => response.write('BEGIN:VCALENDAR\r\n'), 100);
    response.on('close', () => clearInterval(timer));
  });
  const vault = withFeed(feed);
  const { stdout } = await finish(vault.start(['hook']));
  expect(stdout).toMatch(/^Freshlist/);
  // On a busy machine the hook's deadline may come before its request, so an agenda makes sure of one.
  const { sources } = await vault.json('agenda');
  expect(sources[1].problems[0].message).toContain('did not answer in time');
  const asked = feed.requests.length;
  expect((await vault.run('list')).stdout).toContain('Calendar: failed, so its events are missing');
  expect(feed.requests).toHaveLength(asked);
}, 60_000);

test("an agents' set-up keeps the address in its private file alone", async () => {
  const feed = await startFeed(calendarOf('Sync'));
  const { home, root, env } = makeVault({ [TODAY]: '- [ ] Paint\n' });
  const run = (...args) =>
    finish(spawn(process.execPath, [builtCli(), '--now', NOW, ...args], { env, cwd: root }));
  const clients = ['claude', 'codex', 'gemini', 'copilot'].flatMap((name) => ['--client', name]);
  const outcomes = [
    await run('hook', 'install', ...clients, '--vault', root, '--calendar', feed.address),
    await run('agenda'),
    await run('doctor'),
    await run('doctor', '--json'),
  ];
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(outcomes[1].stdout).toContain('Sync');
  expect(JSON.stringify(outcomes)).not.toContain(SECRET);
  const holders = readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((file) => statSync(file).isFile() && readFileSync(file).includes(SECRET));
  expect(
    holders.map((file) => [dirname(relative(home, file)), statSync(file).mode & 0o777]),
  ).toEqual([['state/set-ups', 0o600]]);
});

test.each([
  [['agenda', `--calender=a.test/${SECRET}`]],
  [['--calendar', 'a.ics', `https://a.test/${SECRET}`]],
  [['agenda', '--calendar', 'a.ics', `webcal://a.test/${SECRET}`]],
  [['agenda', '--days', `https://a.test/${SECRET}`]],
  [['hook', `--calender=https://a.test/${SECRET}`]],
])('the usage error of %j does not repeat the address', async (args) => {
  const { stdout, stderr } = await finish(makeVault().start(args));
  expect(stderr).toMatch(/unknown|too many|invalid/);
  expect(stdout + stderr).not.toContain(SECRET);
});

test("a vault's own settings cause no fetch", async () => {
  const feed = await startFeed(calendarOf('Sync'));
  const vault = makeVault({
    [TODAY]: '- [ ] Paint\n',
    '.freshlist/config.json': { calendars: [feed.address], calendar: feed.address },
    '.env': `FRESHLIST_CALENDARS=${feed.address}\n`,
  });
  const { stdout, stderr } = await vault.run('agenda');
  expect(stdout + stderr).not.toContain(SECRET);
  expect(feed.requests).toEqual([]);
});

test('with no calendar, neither its reader nor ical.js is loaded', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Paint\n- 14:00 - 15:00 Lab\n' });
  const dist = join(vault.home, 'dist');
  cpSync(dirname(builtCli()), dist, { recursive: true });
  // Each of these texts is a constant at the top of a module, so it is evaluated when that loads.
  const marks = { reader: '"Mozilla/5.0 (Windows', library: '"SECONDLY","MINUTELY"' };
  let code = readFileSync(join(dist, 'main.cjs'), 'utf8');
  for (const [name, mark] of Object.entries(marks))
    code = code.replaceAll(mark, `(console.error("${name}"),"")+${mark}`);
  writeFileSync(join(dist, 'main.cjs'), code);
  const listLoaded = async (...args) => {
    const child = spawn(process.execPath, [join(dist, 'cli.js'), ...vault.flags, ...args], {
      env: vault.env,
    });
    return [...new Set((await finish(child)).stderr.match(/\w+/g))].sort();
  };
  for (const command of ['list', 'agenda', 'doctor', 'hook'])
    expect(await listLoaded(command)).toEqual([]);
  vault.write({ 'work.ics': calendarOf('Sync') });
  expect(await listLoaded('agenda', '--calendar', vault.file('work.ics'))).toEqual([
    'library',
    'reader',
  ]);
});
