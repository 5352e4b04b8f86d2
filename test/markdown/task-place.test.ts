import { expect, test } from 'vitest';
import { addItem } from '../../src/markdown/edit/additions';
import { insertLines } from '../../src/markdown/edit/insert-lines';
import { insertionInJournal, insertionInSection } from '../../src/markdown/edit/insertion';
import { applySplices } from '../../src/markdown/text/splice';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { insertionAfterTasks } from '../../src/markdown/edit/task-insertion';

// In these notes `|` ends a line, and `»` marks the lines that adding "New" writes.
const DAY = '2026-05-13';
const textOf = (note) => note && `${note.replaceAll('|', '\n')}\n`;
const isHabit = () => false;

function expectAddition(marked, findInsertion, syntax = DEFAULT_SYNTAX, section = 'tasks') {
  const lines = marked.split('|');
  const before = textOf(lines.filter((line) => !line.startsWith('»')).join('|'));
  for (const lineBreak of before ? ['\n', '\r\n'] : ['\n']) {
    const note = before.replaceAll('\n', lineBreak);
    const { text } = addItem(note, { section, text: 'New' }, syntax, DAY, findInsertion(note));
    expect(text).toBe(textOf(marked.replaceAll('»', '')).replaceAll('\n', lineBreak));
  }
}

function expectPlace(marked, { recent = [], template, section = 'tasks', ...more } = {}) {
  const syntax = { ...DEFAULT_SYNTAX, ...more };
  const habits = {
    isHabit,
    template: textOf(template),
    recent: recent.map((note) => ({ text: textOf(note), isHabit })),
  };
  const find = (note) => insertionInSection(note, section, syntax, habits);
  expectAddition(marked, find, syntax, section);
}

test.each([
  '## Rapid Log|- [ ] A|»- [ ] New||## Reflection|Text',
  '## Tasks|## Rapid Log|- [ ] A|»- [ ] New',
  '## Tasks|- [x] A|»- [ ] New|## Acme|- [ ] B',
  '## Morning|- [x] A|## Desk|- [ ] B|»- [ ] New',
  '## Desk|- [ ] A|»- [ ] New|## Shed|- [ ] B|- [ ] C',
  '## Notes|- [i] A|## Desk|- [ ] B|»- [ ] New',
  '## Tasks|1. Wake|2. Run|»- [ ] New|## Notes',
  '## Work Log|- [ ] A|»- [ ] New|## Notes',
  '## Work Log|- [x] A|»|»## Tasks|»- [ ] New',
  '## Work Log|- [ ] A|## Tasks|- [ ] B|»- [ ] New',
  '## Get done|- [ ] A|»- [ ] New',
  '## Call|### Action items|- [ ] A|## Tasks|- [ ] B|»- [ ] New',
  '## Tasks|### Not today|- [ ] A|### Today|»- [ ] New',
  '## Tasks|»- [ ] New|### Not today|- [ ] A',
  '## Backlog|### Tasks|- [ ] A|## Desk|- [x] B|»- [ ] New',
  '## Today I learned|## Backlog|- [ ] A|»- [ ] New',
  '## Waiting|- [ ] A|»|»## Tasks|»- [ ] New',
  'Now:|- [ ] A|»- [ ] New|Later:|- [ ] B',
  '> [!todo] Tomorrow|> - [ ] A||> [!todo] Today|»> - [ ] New',
  '- Call|  - [ ] A|- To do|  - [ ] B|»  - [ ] New',
  '## Tasks|- [ ] A|  ```|  code|  ```|»- [ ] New',
  '## Fazer hoje no jardim|- [ ] A|»- [ ] New|## Q|- [ ] B',
])('by the note alone: %s', (note) => expectPlace(note));

test.each([
  'Backlog',
  'Später',
  'Nicht heute',
  'Ma liste pour demain',
  '今週',
  "Pas aujourd'hui",
  'Mañana',
  'Próxima semana',
  'Не сегодня',
  'Jutro',
  'Yarın',
  '明日やること',
  '明天',
  '내일 할 일',
])('"%s" is for another time', (heading) =>
  expectPlace(`## ${heading}|- [ ] A|- [ ] B|## Q|- [ ] C|»- [ ] New`),
);

test.each([
  [
    'tasks get finished under Q',
    '## P|- [ ] A|## Q|»- [ ] New',
    ['## P|- [ ] B|## Q|- [x] C', '## P|- [ ] D|## Q|- [x] E'],
  ],
  [
    "P's are copied unchanged",
    '## P|- [ ] A|## Q|- [ ] C|»- [ ] New',
    ['## P|- [ ] A|## Q|- [ ] B'],
  ],
  [
    'rolled-over tasks are the only usual ones',
    '## Call|- [ ] B|## P|- [ ] A|»- [ ] New',
    ['## P|- [ ] A', '## P|- [ ] A'],
  ],
  [
    "P's come back each day",
    '## P|- [ ] Swim|## Q|- [ ] B|»- [ ] New',
    ['## P|- [x] Swim|## Q|- [ ] A', '## P|- [x] Swim'],
  ],
  [
    'the usual heading has no open task',
    '## Q|- [x] A|## P|- [ ] B|»- [ ] New',
    ['## Q|- [x] C', '## Q|- [x] D'],
  ],
  [
    "P's sub-tasks get finished",
    '## P|- [ ] A|»- [ ] New|## Q|- [ ] D',
    ['## P|- [ ] A|  - [x] B|## Q|- [x] C'],
  ],
  ['tasks are under no heading', '# Day|»|»- [ ] New||## Notes', ['- [x] A|## Notes']],
  ['a note starts with its sections', '»- [ ] New|## Captures|- Idea', ['- [x] A']],
  ['tasks were nested in a plain bullet', '»- [ ] New', ['- Shed|  - [ ] A', '- Shed|  - [ ] B']],
  ['one note has a heading', '»- [ ] New', ['## Coast|- [ ] A']],
  ['several have it', '»### Q|»* [ ] New', ['## Coast|* [ ] A|### Q|* [x] B', '### Q|* [ ] C']],
  ['all their tasks come back', '»## Q|»- [ ] New', ['## Q|- [x] A', '## Q|- [x] A']],
  ['several have it, empty', '»## Tasks today|»- [ ] New', ['## Tasks today', '## Tasks today']],
  [
    'several have a backlog too',
    '»## Q|»- [ ] New',
    ['## P|- [ ] A|## Q|- [x] B', '## P|- [ ] A|## Q|- [x] C'],
  ],
  [
    'a weekday comes round',
    '»- [ ] New',
    ['Tue', 'Mon', 'Sun', 'Sat', 'Fri', 'Thu', 'Wed', 'Tue'].map((day) => `# ${day}|- [ ] ${day}`),
  ],
])('by the recent notes, when %s', (_, note, recent) => expectPlace(note, { recent }));

test("the template's empty box marks the place", () =>
  expectPlace('## P|- [ ] A|## Q|- [ ] B|»- [ ] New', { template: '## P|## Q|- [ ] ' }));

test('the heading that the configuration names is the only one', () =>
  expectPlace('## P|- [ ] A|»|»## Tasks|»- [ ] New', { isTasksSectionChosen: true }));

test.each([
  ['- # Call|\t- ## Action items|\t\t- TODO A|»- TODO New', {}],
  ['- ## Action items|\t- TODO A|»- TODO New', {}],
  ['- TODO A|»- TODO New|- Call|\t- TODO B', {}],
  [
    '- ## Call|\t- TODO A|»- TODO New',
    { recent: ['- ## Call|\t- DONE B', '- ## Call|\t- DONE C'] },
  ],
  ['## Rain|- Text|»- TODO New', { recent: ['## Rain|- TODO A', '## Rain|- TODO B'] }],
  ['- Q|\t- TODO A|»\t- TODO New|- Notes', { template: '- Q|\t- TODO|- Notes' }],
  ['- Day|\t- [[Tasks]]|»\t\t- TODO New|- Notes', { template: '- Day|\t- [[Tasks]]|- Notes' }],
  ['- Notes|\t- TODO A|»- TODO New', { template: '- Notes' }],
])('in Logseq: %s', (note, habits) => expectPlace(note, { ...habits, isLogseq: true }));

test.each([
  ['* [ ] A|»* [ ] New'],
  ['## Q|  + [ ] A|»  + [ ] New'],
  ['9) [ ] A|»10) [ ] New'],
  ['## Captures|»* New|* A', 'captures'],
  ['## Work Log|1. A|»2. New', 'workLog'],
])("the marker is the neighbours': %s", (note, section) => expectPlace(note, { section }));

test('moved tasks are numbered on, and keep what is nested in them', () => {
  const note = textOf('1. [ ] A');
  const insertion = insertionInSection(note, 'tasks', DEFAULT_SYNTAX);
  const { splice } = insertLines(note, insertion, ['- [ ] B', '  - [ ] C', '* [ ] D']);
  expect(applySplices(note, [splice])).toBe(textOf('1. [ ] A|2. [ ] B|   - [ ] C|3. [ ] D'));
});

test("a journal's earlier days count as recent notes", () => {
  const syntax = { ...DEFAULT_SYNTAX, journal: 'Journal.md' };
  expectAddition(
    `## ${DAY}|»|»### Q|»- [ ] New||## 2026-05-12|### Q|- [x] A|## 2026-05-11|### Q|- [x] B`,
    (note) => insertionInJournal(note, DAY, 'tasks', syntax),
  );
});

test.each([
  '## One|- [ ] A|## Two|- [ ] B|»- [ ] New|## Log|- [x] C|## Plus tard|- [ ] D',
  '## One|- [ ] A|## Tasks|»- [ ] New',
])('in a note that is not a daily note: %s', (marked) =>
  expectAddition(marked, (note) => insertionAfterTasks(note, DEFAULT_SYNTAX)),
);

test("a note's only heading is a section if it comes after others in the recent notes", () => {
  expectPlace('Text|»|»- [ ] New||# Weather|Rain', { recent: ['# Call|- [ ] A|# Weather|Sun'] });
  expectPlace('# Log|Text|»- [ ] New', { recent: ['# Log|- [ ] A'] });
});
