import { expect, test } from 'vitest';
import { tagsIn } from '../../src/core/tags';
import { readFacts } from '../../src/markdown/fields/facts';

const D = '2026-05-13';

test.each([
  [
    `Ship 🆔 a1 ⛔ b,c ⏫ 🔁 every week 🏁 keep ➕ 2026-05-01 🛫 2026-05-02 ⏳ 2026-05-03 📅 ${D} ^x`,
    {
      title: 'Ship',
      sharedId: 'a1',
      dependsOn: ['b', 'c'],
      priority: 'high',
      recurrence: 'every week',
      created: '2026-05-01',
      start: '2026-05-02',
      scheduled: '2026-05-03',
      due: D,
    },
  ],
  [
    `Ship  [id:: a1]  [priority:: Lowest]  (repeat:: every day)  [due:: [[${D}]]]`,
    { title: 'Ship', sharedId: 'a1', priority: 'lowest', recurrence: 'every day', due: D },
  ],
  [`Ship @{${D}}`, { title: 'Ship', due: D }],
  [
    `Ship 🗓\ufe0f\u00a0[[${D}]] #work [spec](https://x.test) %%note%% <!-- more -->`,
    { title: 'Ship #work [spec](https://x.test)', due: D },
  ],
  [`Ship ⌛${D}T09:30 ⏬\ufe0f`, { title: 'Ship', scheduled: D, priority: 'lowest' }],
  [`Ship [owner:: me] [due:: ]`, { title: 'Ship [owner:: me]', due: undefined, flaw: undefined }],
  [
    `Explain \`📅 ${D}\` and [[📅 ${D}]]`,
    { title: `Explain \`📅 ${D}\` and [[📅 ${D}]]`, due: undefined },
  ],
  [`Ship %% 📅 ${D} %%`, { title: 'Ship', due: undefined }],
  ['📅 Plan the year ⏳ 10 min', { title: '📅 Plan the year ⏳ 10 min', flaw: undefined }],
  ['Bump ➕ 1.2.3 ✅ market 5', { title: 'Bump ➕ 1.2.3 ✅ market 5', flaw: undefined }],
  [`Ship 📅 [[Daily/${D}|then]]`, { title: 'Ship', due: D }],
  ['🔁 Sync the forks', { title: '🔁 Sync the forks', recurrence: undefined }],
  ['Hang the ⛔ no entry sign', { title: 'Hang the ⛔ no entry sign', dependsOn: undefined }],
  [`Reopened ✅ ${D}`, { doneOn: undefined }],
])('%s', (text, facts) => {
  expect(readFacts(text, 'open')).toMatchObject(facts);
});

test.each([
  '📅 2026-02-30',
  '📅 13/05/2026',
  '⏳ 2026-5-3',
  '📅 tomorrow',
  '📅 May 13',
  '📅 13th May',
  '📅 5/13',
  '📅 2026–05–13',
  '📅 [[May 13]]',
  '@{tomorrow}',
  '[due:: soon]',
  '@{13-05-2026}',
  '📅 3 September',
  '📅 Sept 3',
  '📅 Sep 3',
])('%s is a flaw, not a missing date', (field) => {
  expect(readFacts(`Ship ${field}`, 'open')).toMatchObject({
    title: 'Ship',
    due: undefined,
    flaw: expect.stringContaining('is not a date'),
  });
});

test("an overlong line's fields are not read, and it says so", () => {
  expect(readFacts(`${'x'.repeat(20_001)} 📅 ${D}`, 'open')).toMatchObject({
    due: undefined,
    flaw: expect.stringContaining('20,000'),
  });
});

test('tags are words after a space and a hash', () => {
  expect(tagsIn('#a b#c #d/e, #12 `#code` [[x #y]] #週報 #a')).toEqual(['a', 'd/e', '週報']);
});
