import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editEntries } from '../../src/markdown/edit/edits';
import { parseNote } from '../../src/markdown/notes/note';
import { applySplices, offsetMapper } from '../../src/markdown/text/splice';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';

const D = '2026-05-13';
const [done, reopen, cancel] = ['done', 'open', 'cancelled'].map((status) => ({
  kind: 'status',
  status,
}));

/** Applies each edit to the note's first entry, wherever it has moved to. */
function edit(text, edits, syntax = {}) {
  const kind = { syntax: { ...DEFAULT_SYNTAX, ...syntax }, isDaily: true };
  let { start } = parseNote(text, kind).entries[0].item;
  for (const each of [edits].flat()) {
    const entry = parseNote(text, kind).entries.find(({ item }) => item.start === start);
    const splices = editEntries(text, [entry], each, { syntax: kind.syntax, today: D });
    [text, start] = [applySplices(text, splices), offsetMapper(splices)(start)];
  }
  return text;
}

const check = (cases) =>
  test.each(cases.map(([before, edits, after, syntax]) => ({ before, edits, after, syntax })))(
    '$before with $edits',
    ({ before, edits, after, syntax }) => {
      expect(edit(before, edits, syntax)).toBe(after);
    },
  );

describe('status', () => {
  check([
    ['* [/] A #t ^id  \r\n  more\r\n', done, `* [x] A #t ✅ ${D} ^id  \r\n  more\r\n`],
    ['- [] A', done, `- [x] A ✅ ${D}`],
    ['- [ ] A ✅ 2026-01-01', done, `- [x] A ✅ ${D}`],
    ['- [X] A', done, '- [X] A'],
    ['- [/] A', reopen, '- [/] A'],
    ['- [ ] A', [done, cancel], `- [-] A ❌ ${D}`],
    ['- [ ] A', done, `- [x] A  [completion:: ${D}]`, { dialect: 'dataview' }],
    ['- [ ] A', cancel, '- [-] A', { setCancelledDate: false }],
    ['- [ ] A', done, `- [v] A ✅ ${D}`, { statuses: { x: 'cancelled', v: 'done' } }],
    ['## Captures\n- A', done, `## Captures\n- [x] #task A ✅ ${D}`, { globalFilter: '#task' }],
  ]);
});

describe('planning', () => {
  check([
    [`- [ ] A 📅 ${D}`, { kind: 'postpone', day: '2026-05-15' }, `- [ ] A ⏳ 2026-05-15 📅 ${D}`],
    [
      '- [ ] A ⌛ [[2026-05-01]] @{2026-06-01}',
      { kind: 'postpone', day: '2026-05-15' },
      '- [ ] A ⌛ [[2026-05-15]] @{2026-05-15}',
    ],
    [
      '- [ ] A 🛫 2026-06-01 📅 2026-05-01',
      { kind: 'postpone', day: D },
      `- [ ] A ⏳ ${D} 📅 2026-05-01`,
    ],
    ['- [ ] A ⏳ 2026-02-30', { kind: 'postpone', day: D }, `- [ ] A ⏳ ${D}`],
    ['## Captures\n- A', { kind: 'postpone', day: D }, `## Captures\n- [ ] A ⏳ ${D}`],
    [`- [ ] A 📅 ${D}`, { kind: 'priority', priority: 'high' }, `- [ ] A ⏫ 📅 ${D}`],
    ['- [ ] A 🔽 #t', { kind: 'priority', priority: 'highest' }, '- [ ] A 🔺 #t'],
    [
      '- [ ] A (priority:: low)',
      { kind: 'priority', priority: 'medium' },
      '- [ ] A (priority:: medium)',
    ],
    ['- [ ] A [priority:: p]', { kind: 'priority', priority: 'high' }, '- [ ] A [priority:: high]'],
    ['- [ ] A 🔽 #t', { kind: 'priority', priority: undefined }, '- [ ] A #t'],
  ]);
});

describe('a new field goes where Obsidian Tasks reads it, among those that end the line', () => {
  const high = { kind: 'priority', priority: 'high' };
  const scheduled = { kind: 'date', name: 'scheduled', day: D };
  check([
    [`- [ ] A @{${D}} @@{10:00} ^x`, high, `- [ ] A @{${D}} @@{10:00} ⏫ ^x`],
    [`- [ ] A @[[${D}]]`, scheduled, `- [ ] A @[[${D}]] ⏳ ${D}`],
    [`- [ ] A [due:: ${D}]`, [scheduled, high], `- [ ] A [due:: ${D}] ⏫ ⏳ ${D}`],
    [`- [ ] A 📅 ${D} #tag`, high, `- [ ] A ⏫ 📅 ${D} #tag`],
    [`- [ ] A 📅 ${D} [who:: Sam]`, high, `- [ ] A 📅 ${D} [who:: Sam] ⏫`],
    [`- [ ] A 📅 [[${D}]]`, high, `- [ ] A 📅 [[${D}]] ⏫`],
    [`- [ ] A @{${D}}`, high, `- [ ] A @{${D}}  [priority:: high]`, { dialect: 'dataview' }],
    [
      `- [ ] A 🔁 every day [due:: ${D}]`,
      done,
      `- [ ] A 🔁 every day [due:: 2026-05-14] ➕ ${D}\n- [x] A 🔁 every day [due:: ${D}] ✅ ${D}`,
      { setCreatedDate: true },
    ],
  ]);
});

describe('recurrence', () => {
  const weekly = `- [ ] A 🔁 every week 📅 ${D}`;
  const [finished, next] = [
    `- [x] A 🔁 every week 📅 ${D} ✅ ${D}`,
    '- [ ] A 🔁 every week 📅 2026-05-20',
  ];
  check([
    [weekly, [done, done], `${next}\n${finished}`],
    [`${weekly}\r\n`, done, `${finished}\r\n${next}\r\n`, { recurrenceOnNextLine: true }],
    [weekly, cancel, `- [-] A 🔁 every week 📅 ${D} ❌ ${D}`],
    [weekly, [done, cancel, reopen], weekly],
    [`${finished}\n## Elsewhere\n${next}`, reopen, `${weekly}\n## Elsewhere\n${next}`],
    [weekly, [done, cancel, done], `${next}\n${finished}`],
    [
      '> - [ ] A 🆔 a ⛔ b 🔁 every month 🏁 delete 🛫 2026-01-29 📅 2026-01-31 ^x',
      done,
      `> - [ ] A 🔁 every month 🏁 delete 🛫 2026-02-26 📅 2026-02-28\n> - [x] A 🆔 a ⛔ b 🔁 every month 🏁 delete 🛫 2026-01-29 📅 2026-01-31 ✅ ${D} ^x`,
    ],
    ['- [ ] A 🔁 every day', [done, done], `- [ ] A 🔁 every day\n- [x] A 🔁 every day ✅ ${D}`],
    [`${finished}\n${next} #edited`, reopen, `${weekly}\n${next} #edited`],
  ]);

  test('a rule that does not parse refuses the write', () => {
    expect(() => edit(`- [ ] A 🔁 every full moon 📅 ${D}`, done)).toThrow(/every full moon/);
  });
});

describe('Logseq', () => {
  const stamped = (stamp, keyword = 'TODO') => `- ${keyword} A\n  SCHEDULED: <${stamp}>`;
  check(
    [
      ['- STARTED A', done, '- DONE A'],
      ['- DOING [#A] A\n  id:: 7', done, '- DONE [#A] A\n  id:: 7'],
      ['- WAITING A', cancel, '- CANCELED A'],
      ['- DONE A', reopen, '- TODO A'],
      [stamped('2026-05-01 Fri 7:00 +1w'), done, stamped('2026-05-08 Fri 7:00 +1w')],
      [stamped('2026-05-01 Fri .+2d', 'NOW'), done, stamped('2026-05-15 Fri .+2d', 'LATER')],
      [stamped('2026-04-29 Wed ++1w'), done, stamped('2026-05-20 Wed ++1w')],
      [
        '- x\n\t- TODO A\n\t  DEADLINE: <2026-05-13 Wed>',
        { kind: 'postpone', day: '2026-05-15' },
        '- x\n\t- TODO A\n\t  SCHEDULED: <2026-05-15 Fri>\n\t  DEADLINE: <2026-05-13 Wed>',
      ],
      ['- TODO [#C] A', { kind: 'priority', priority: 'medium' }, '- TODO [#B] A'],
    ].map((each) => [...each, { isLogseq: true }]),
  );
});

test('finishing, then reopening, restores the bytes of any open task that had no done date', () => {
  const words = fc.constantFrom(
    'word',
    '週報',
    '#tag',
    '[[a|b]]',
    '[x](y)',
    '`',
    '%%',
    '%%c%%',
    '<!--',
    '$&',
    '\\',
    '^',
    '⏫',
    '📅',
    '✅',
    '🆔 k',
    '⛔ j',
    '📅 2026-05-01',
    '⏳2026-06-01',
    '🛫 [[2026-04-01]]',
    '➕ 2026-01-01',
    '❌ 2026-01-02',
    '[due:: 2026-05-20]',
    '(start:: 2026-05-02)',
    '@{2026-05-30}',
  );
  const anyTask = fc.record({
    prefix: fc.constantFrom('- ', '  * ', '> 1. ', '+\t'),
    words: fc.array(fc.tuple(fc.constantFrom(' ', '  ', '\u00a0', '\t'), words), { maxLength: 6 }),
    rule: fc.constantFrom(
      '',
      '',
      ' 🔁 every week',
      ' 🔁 every 3 days when done',
      '  [repeat:: every month]',
    ),
    ending: fc.constantFrom('', ' ', '  ', ' ^block', ' ^block '),
    rest: fc.constantFrom('', '\n', '\r\n', '\n\n- [ ] other\n', '\r\n      runs on\r\n'),
    syntax: fc.record({
      dialect: fc.constantFrom('emoji', 'dataview'),
      setDoneDate: fc.boolean(),
      recurrenceOnNextLine: fc.boolean(),
    }),
  });
  fc.assert(
    fc.property(anyTask, ({ prefix, words, rule, ending, rest, syntax }) => {
      const text = `${prefix}[ ] Title${words.flat().join('')}${rule}${ending}${rest}`;
      expect(edit(text, done, syntax)).toContain('[x] Title');
      expect(edit(text, [done, reopen], syntax)).toBe(text);
    }),
    { numRuns: 3000 },
  );
});
