import { Parser } from 'commonmark';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addItem } from '../../src/markdown/edit/additions';
import { parseNote } from '../../src/markdown/notes/note';
import { scanOutline } from '../../src/markdown/outline/outline';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { fillTemplate } from '../../src/markdown/dates/template';
import { workLogIn } from '../../src/markdown/notes/work-log';

const add = (note, section, text = 'New', syntax = {}, due) =>
  addItem(note, { section, text, due }, { ...DEFAULT_SYNTAX, ...syntax }, '2026-05-13').text;

test.each([
  ['', 'tasks', '## Tasks\n- [ ] New\n'],
  ['Text', 'captures', 'Text\n\n## Captures\n- New'],
  ['Text\r\n', 'workLog', 'Text\r\n\r\n## Work Log\r\n- New\r\n'],
  [
    '## ✅ TASKS:\n- [ ] Old\n  - [ ] Sub\n\n---\n\n## Next\n',
    'tasks',
    '## ✅ TASKS:\n- [ ] Old\n  - [ ] Sub\n- [ ] New\n\n---\n\n## Next\n',
  ],
  [
    'Captures\n--------\nIntro\n\n  - Old\n',
    'captures',
    'Captures\n--------\nIntro\n\n  - New\n  - Old\n',
  ],
  [
    '## Call\n### Captures\n- Theirs\n## Captures\n',
    'captures',
    '## Call\n### Captures\n- Theirs\n## Captures\n- New\n',
  ],
  ['```\n## Work Log\n```\n', 'workLog', '```\n## Work Log\n```\n\n## Work Log\n- New\n'],
  [
    '# Tasks\n- [ ] Old\n## Captures\n- Idea\n',
    'tasks',
    '# Tasks\n- [ ] Old\n- [ ] New\n## Captures\n- Idea\n',
  ],
  ['## Captures\n### Links\n- Old\n', 'captures', '## Captures\n- New\n### Links\n- Old\n'],
  ['- ## Work Log\n\t- Old\n- Other\n', 'workLog', '- ## Work Log\n\t- Old\n\t- New\n- Other\n'],
  ['- ## Captures\n- ## Tasks\n', 'captures', '- ## Captures\n\t- New\n- ## Tasks\n'],
])('%j gains an item under %s', (note, section, expected) => {
  expect(add(note, section)).toBe(expected);
});

test("a task follows the vault's habits", () => {
  const added = (syntax) => add('## Tasks', 'tasks', '- [ ] New', syntax, '2026-05-15').slice(9);
  expect(added({ globalFilter: '#task', dialect: 'dataview' })).toBe(
    '- [ ] #task New  [due:: 2026-05-15]',
  );
  expect(added({ isLogseq: true })).toBe('- TODO New\n  DEADLINE: <2026-05-15 Fri>');
});

test.each([
  ['', ' \n ', /no text/],
  ['', 'é'.repeat(4097), /8 KiB/],
  ['## Captures\n```\n', 'New', /never closed/],
])('%j refuses what it cannot hold', (note, text, cause) => {
  expect(() => add(note, 'captures', text)).toThrow(cause);
});

test('a line of added text stays one item, reads as it was typed, and hides nothing', () => {
  const word = fc.constantFrom(
    'word',
    '#',
    '## Tasks',
    '>',
    '*',
    '1.',
    '```',
    '~~~',
    '---',
    '%%',
    '<!--',
    '-->',
    '$&',
    '[x]',
    '[1]',
  );
  const note = '## Captures\n- Old\n## Tasks\n- [ ] Kept\n';
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), (words) => {
      const text = add(note, 'captures', words.join(' '));
      expect(
        parseNote(text, { syntax: DEFAULT_SYNTAX, isDaily: true }).entries.map(
          ({ title }) => title,
        ),
      ).toEqual([words.join(' '), 'Old', 'Kept']);
      expect(scanOutline(text)).toMatchObject({ items: { length: 3 }, headings: { length: 2 } });
    }),
  );
});

test.each([
  ['Met\n- Agreed\n\t- [ ] Send\n- Left', '- Met\n  - Agreed\n    - [ ] Send\n  - Left'],
  ['\r\nMet\r\n\r\nThen\u2028more  \r\n', '- Met\n\n  Then\n  more'],
  ['Failed\n    at run\n> Said\n1. One', '- Failed\n      at run\n  > Said\n  1. One'],
  [
    'Plan\n===\n## Tasks\n- ```\n\n        deep',
    '- Plan\n  \\===\n  \\## Tasks\n  - \\```\n\n       deep',
  ],
  ['A %% b\nc %% <!--', '- A \\%\\% b\n  c \\%\\% <\\!--'],
])('the lines of %j stay under one bullet', (text, item) => {
  expect(add('## Work Log\n', 'workLog', text)).toBe(`## Work Log\n${item}\n`);
});

test('a log of several lines reads back without its escapes', () => {
  const note = add('', 'workLog', 'Met\n# 1 %%%\n<div>');
  expect(workLogIn(note, DEFAULT_SYNTAX)).toEqual(['Met # 1 %%% <div>']);
});

test('no lines can end their item or open a heading, code or a comment, as CommonMark reads them', () => {
  const among = (choices) => fc.constantFrom(...choices.split('|'));
  const line = fc
    .tuple(
      among('||| |  |    |       |\t|\t\t|\u00a0'),
      fc.array(among('- |* |1. |2) |10. |-\t|-      |> |>|>      '), { maxLength: 2 }),
      among(
        '|||word|word|word|[ ] task|[ ] task|#|## Tasks|#\tx|=|===|-|--|---|* * *|_ _ _|1.|```|~~~ js|%%|a %% b|%%%|<!--|a <!-- b|-->|<pre>|<script|<div>|<?|$&|%% kanban:settings',
      ),
    )
    .map(([indent, markers, words]) => indent + markers.join('') + words);
  const lettersIn = (lines) => lines.map((each) => each.replace(/[\s\\]/g, '')).filter(Boolean);
  fc.assert(
    fc.property(
      fc.array(line, { minLength: 1, maxLength: 8 }),
      among('\n|\r\n|\r'),
      fc.constantFrom(['captures', 'Captures'], ['workLog', 'Work Log']),
      among('## NAME\n- Old|## NAME\n  - Old|- ## NAME\n\t- Old'),
      (others, lineBreak, [section, name], start) => {
        const before = `${start.replace('NAME', name)}\n\n## Tasks\n- [ ] Kept\n`;
        const after = add(before, section, ['First', ...others].join(lineBreak));
        const lines = after.split('\n');
        const first = lines.findIndex((each) => each.endsWith('- First'));
        const added = lines.splice(first, lines.length - before.split('\n').length);
        expect(lines.join('\n')).toBe(before);
        expect(lettersIn(added)).toEqual(lettersIn(['- First', ...others]));
        expect(after).not.toMatch(/%%|<!--/);

        const blocks = [];
        const walker = new Parser().parse(after).walker();
        for (let step; (step = walker.next());) if (step.entering) blocks.push(step.node);
        const ofType = (...types) => blocks.filter(({ type }) => types.includes(type));
        expect(ofType('heading')).toHaveLength(2);
        expect(ofType('code_block', 'html_block', 'thematic_break')).toEqual([]);
        const item = ofType('item').find(({ sourcepos }) => sourcepos[0][0] === first + 1);
        expect(item.sourcepos[1][0]).toBeGreaterThanOrEqual(first + added.length);

        expect(scanOutline(after)).toMatchObject({ headings: { length: 2 }, codeBlocks: [] });
        const { entries } = parseNote(after, { syntax: DEFAULT_SYNTAX, isDaily: true });
        expect(entries.at(-1)).toMatchObject({ title: 'Kept', section: 'tasks' });
      },
    ),
    { seed: 20, numRuns: 1000 },
  );
});

test.each([
  ['{{title}} {{ date }} {{time}}', 'Day 13-05-26 09:30', 0],
  [
    '{{date:dddd}} {{date+1d:D MMM}} {{date-1M:MMMM}} [[{{yesterday}}]]',
    'Wednesday 14 May April [[12-05-26]]',
    0,
  ],
  [
    `<% tp.date.now("YYYY", -365) %> <% tp.file.title %> <% tp.date.tomorrow('D') %>`,
    '2025 Day 14',
    0,
  ],
  ['{{monday:D}} to {{saturday:D}}', '11 to 16', 0],
  ['<%* await tp.user.run() -%>\nText<% tp.file.cursor() %> {{other}}', 'Text {{other}}', 2],
  ['<% tp.date.now("YYYY", "P1Y") %>', '', 1],
  ['[[<% tp.date.yesterday () %>]] <%tp.date.now( "D, MMM" , +2 );%>', '[[2026-05-12]] 15, May', 0],
  [
    '<% tp.file.creation_date() %>, <% tp.file.last_modified_date(format = "D/M") %>',
    '2026-05-13 09:30, 13/5',
    0,
  ],
  ['<% tp.file.title.slice(0, 2) %> <% tp.file.title.slice(-1) %>', 'Da y', 0],
  [
    `<% moment().format("dddd") %> <% moment(tp.file.title, 'DD-MM-YY').subtract(1, 'weeks').format('D MMM') %>`,
    'Wednesday 6 May',
    0,
  ],
  ['<% moment().add(1, "m").format("D") %><% tp.file.move("Old") %>', '', 2],
])('the template %j', (template, text, dropped) => {
  const values = {
    day: '2026-05-13',
    time: '09:30',
    title: 'Day',
    nameFormat: 'DD-MM-YY',
    locale: 'en',
  };
  expect(fillTemplate(template, values)).toEqual({ text, dropped });
});
