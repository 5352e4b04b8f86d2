import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NOON_ZONE } from '../../support/workbench';
import { DAY, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench({ settings: { 'freshlist.reminders': true } });

const MINUTE_MS = 60_000;
const toTime = (instant) =>
  new Date(instant).toLocaleTimeString('sv', { timeZone: NOON_ZONE, timeStyle: 'short' });

test('rows and the status bar follow the clock, and a reminder reads before it shows', async () => {
  const window = await openVault('- [ ] Water the plants\n');
  // The next minute that leaves time for the steps before it.
  const start = Math.ceil((Date.now() + 20_000) / MINUTE_MS) * MINUTE_MS;
  const [time, later, end] = [0, 60, 90].map((minutes) => toTime(start + minutes * MINUTE_MS));
  const writeDay = (box) =>
    window.write(
      [
        '- [ ] 06:45 Wake',
        `- [ ] ${time} - ${later} Lab $(bug)`,
        `- [${box}] ${time} Ring the bank`,
        `- [ ] ${end} Send the form 📅 ${DAY}`,
        `- ${later} - ${end} Design review`,
        '',
      ].join('\n'),
    );
  writeDay(' ');
  await window.finishReads();
  // Nothing tells the window of this tick, and the user does nothing more.
  writeDay('x');
  await window.row(`Event at ${later}: Design review, until ${end}`).waitFor();
  await until(window.labels).toEqual(expect.arrayContaining(['06:45 Wake', `${time} Lab $(bug)`]));

  const reminder = window.toast('Time for');
  await reminder.waitFor({ timeout: 2 * MINUTE_MS });
  expect(await reminder.innerText()).toContain(`Time for “Lab $(bug)” (${time}–${later}).`);
  await until(() => window.statusBar.innerText()).toMatch(/3 · \d\d:\d\d/);
  await until(() => window.nowItem.innerText()).toContain('Now: Lab $\u200b(bug)');
  if (process.env.SCREENSHOTS)
    await window.page.screenshot({ path: join(process.env.SCREENSHOTS, 'reminder.png') });

  await reminder.getByRole('button', { name: 'Finish' }).click();
  await until(window.finished).toEqual([`${time} - ${later} Lab $(bug)`]);
  await until(() => window.nowItem.innerText()).toContain(`Next at ${later}: Design review`);
  await window.row(/^Event at/).click();
  await window.cursor('Ln 5,').waitFor();
}, 240_000);
