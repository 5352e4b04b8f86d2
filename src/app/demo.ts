import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addDays, weekdayName, type Day } from '../core/day';
import { Refusal } from '../core/refusal';
import { describeCause } from '../disk/errors';
import { buildDemoCalendar, DEMO_CALENDAR } from './demo-calendar';

const CHECKS = '## End-of-Day Check\n- [ ] Inbox processed\n- [ ] Tomorrow planned\n';

const CHORES = [
  'Clear the review queue',
  'Water the seedlings',
  'Book the van',
  'Back up the laptop',
  'Return the library books',
  'Measure the alcove',
  'Update the budget',
  'Descale the kettle',
  'Draft the newsletter',
  'Pay the water bill',
  'Sharpen the secateurs',
];

/** Writes a small vault and a calendar, dated around today. It never overwrites a file. */
export function writeDemoVault(folder: string, today: Day): void {
  try {
    const files = { ...demoNotes(today), [DEMO_CALENDAR]: buildDemoCalendar(today) };
    for (const [path, text] of Object.entries(files)) {
      const file = join(folder, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx' });
    }
    const captured = new Date(addDays(today, -4));
    utimesSync(join(folder, 'Inbox', 'Worktop quote.md'), captured, captured);
  } catch (error) {
    throw new Refusal(
      'unwritable',
      `Cannot write the demo vault in ${folder}: ${describeCause(error)}. Name a new folder.`,
    );
  }
}

function demoNotes(today: Day): Record<string, string> {
  const day = (offset: number): Day => addDays(today, offset);
  const daily = (
    offset: number,
    tasks: string[],
    captures: string[] = [],
    log: string[] = [],
  ): Record<string, string> => ({
    [`Daily/${day(offset)}.md`]: [
      `# ${weekdayName(day(offset))} ${day(offset)}`,
      ['## Tasks', ...tasks].join('\n'),
      ['## Captures', ...captures].join('\n'),
      ['## Work Log', ...log].join('\n'),
      offset < 0 ? CHECKS.replaceAll('[ ]', '[x]') : CHECKS,
    ].join('\n\n'),
  });
  const project = (fields: string[], ...body: string[]): string =>
    ['---', 'status: active', ...fields, '---', '', ...body, ''].join('\n');
  const earlierDays = [3, 1, 4, 0, 2, 5, 3, 2, 0, 4, 3, 2].map((done, index) =>
    daily(
      index - 13,
      [...CHORES, ...CHORES].slice(index, index + done).map((chore) => `- [x] ${chore}`),
    ),
  );

  return Object.assign({}, ...earlierDays, {
    '.freshlist/config.json': '{\n  "dailyFolder": "Daily"\n}\n',
    'Templates/Daily Note.md': `# {{date:dddd}} {{title}}\n\n## Tasks\n\n## Captures\n\n## Work Log\n\n${CHECKS}`,
    ...daily(
      -1,
      [
        '- [ ] Call the dentist (10 min)',
        '- [ ] Outline the talk',
        '- [x] Send the timesheet',
        '- [x] Choose the tiles',
      ],
      ['- Try the new bakery'],
    ),
    ...daily(
      0,
      [
        '- [/] Outline the talk',
        '  - [ ] Pick three examples',
        '- [ ] 08:15 - 09:00 Answer the post',
        '- [ ] 10:00 - 11:30 Draft the slides',
        '- 12:30 - 13:15 Lunch in the park',
        '- [ ] 14:30 - 15:30 Review the release notes #work',
        '- [ ] 17:30 Collect the parcel',
        '- [ ] 21:00 - 21:45 Read a chapter',
        '- [ ] Book the hotel (20 min)',
        `- [x] Confirm the train times ✅ ${today}`,
        `- [x] Order tile samples ✅ ${today}`,
      ],
      ['- Grout colour for the [[Kitchen]]'],
      ['- Sketched the opening of the talk'],
    ),
    'Home.md': [
      '# Home\n',
      `- [ ] Renew the passport (45 min) ⏫ 📅 ${day(-2)}`,
      `- [ ] Put the bins out 🔁 every week 📅 ${today}`,
      `- [ ] Service the boiler 📅 ${day(3)}`,
      `- [ ] 07:30 - 08:15 Run by the river ⏳ ${day(1)}`,
      `- [ ] File the expenses (30 min) ⏳ ${day(1)}`,
      `- [ ] Compare energy tariffs (45 min) ⏳ ${day(2)}`,
      `- [ ] 17:00 - 18:00 Repot the ferns ⏳ ${day(4)}`,
      `- [ ] Clear out the shed (2h) ⏳ ${day(5)}`,
      `- [ ] Plan next week's meals (30 min) ⏳ ${day(6)}`,
      '- [ ] Frame the prints (1h)',
      '- [ ] Learn to bake sourdough\n',
    ].join('\n'),
    'Inbox/Worktop quote.md': 'Oak, 3.2 m, fitted. Valid for 30 days. #kitchen\n',
    'Projects/Kitchen.md': project(
      [`updated: ${day(-3)}`, 'next-action: Order tile samples'],
      '# Kitchen\n',
      '- [ ] Get the worktop measured 🆔 measure',
      `- [ ] Order the worktop ⛔ measure ⏳ ${today}`,
      `- [ ] Meet the fitter 🔼 📅 ${day(1)}`,
      `- [ ] Choose the handles (30 min) ⏳ ${day(3)}`,
      `- [ ] 10:00 - 12:30 Paint the ceiling ⏳ ${day(6)}`,
    ),
    'Projects/Conference talk.md': project(
      [`updated: ${day(-1)}`, `due: ${day(21)}`, 'next-action: Outline the talk'],
      '# Conference talk\n',
      `- [ ] 13:30 - 15:00 Build the live example ⏳ ${day(1)}`,
      `- [ ] 10:00 - 12:00 Draw the diagrams ⏳ ${day(2)}`,
      `- [ ] 14:00 - 15:30 Write the speaker's notes ⏳ ${day(3)}`,
      `- [ ] Proofread the abstract (1h) ⏳ ${day(4)}`,
      `- [ ] 17:00 Send the abstract ⏫ 📅 ${day(5)}`,
      '- [ ] Rehearse with a timer (40 min)',
    ),
  }) as Record<string, string>;
}
