import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { logbook } from '../../src/day/logbook';
import { isolate, isolateQuoted } from '../../src/core/direction';
import { isolated } from '../../src/editor/preview/html';
import { printBriefing, printChange, printTasks } from '../../src/terminal/print';
import { printLogbook } from '../../src/terminal/print-reports';
import { act } from '../support/actions';
import { DAY, TODAY, makeVault, note } from '../support/vault';

const [FSI, PDI, RLI, RLO] = ['\u2068', '\u2069', '\u2067', '\u202e'];
const HEBREW = 'לקנות חלב!';
const ARABIC = 'دفع الإيجار 2';

test.each([
  ['Pay "rent" 日本語 🎉', 'Pay "rent" 日本語 🎉'],
  [HEBREW, FSI + HEBREW + PDI],
  [`Call ${ARABIC}`, `${FSI}Call ${ARABIC}${PDI}`],
  ['Mark\u200f', `${FSI}Mark\u200f${PDI}`],
  [`Pay${RLO} rent${RLI}`, 'Pay rent'],
  [`${PDI}${HEBREW}\u2029${RLI}`, `${FSI}${HEBREW} ${PDI}`],
  [`Call ${FSI}Sam${PDI}`, `Call ${FSI}Sam${PDI}`],
])('%j is isolated as %j', (title, shown) => expect(isolate(title)).toBe(shown));

test('whatever marks a title has, its isolate closes at its end and no sooner', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom(FSI, PDI, RLI, RLO, '\u202c', 'a', 'א')), (parts) => {
      let depth = 0;
      const depths = [...isolate(`${parts.join('')}א`)].map(
        (each) => (depth += Number(each === FSI || each === RLI) - Number(each === PDI)),
      );
      expect(depths.indexOf(0)).toBe(depths.length - 1);
    }),
  ));

test('a sentence has each of its quoted titles isolated, once', () => {
  const shown = isolateQuoted(`“${HEBREW}”, “Oil” and "${ARABIC}" are due.`);
  expect(shown).toBe(`“${FSI}${HEBREW}${PDI}”, “Oil” and "${FSI}${ARABIC}${PDI}" are due.`);
  expect(isolateQuoted(shown)).toBe(shown);
});

test('the preview isolates a title with an element, which its own marks cannot close', () => {
  expect(isolated(`${PDI}<${HEBREW}`).markup).toBe(`<bdi>&#60;${HEBREW}</bdi>`);
  expect(isolated(`Oil${RLO}`).markup).toBe('Oil');
});

test('the terminal isolates titles, and what is kept or pasted stays exact', async () => {
  const vault = makeVault({
    [TODAY]: note(`- [ ] ${HEBREW} 📅 ${DAY}`, `\t- [ ] ${ARABIC}`, '- [x] סוף'),
  });
  const clock = vault.app.clock();
  const listed = printBriefing(await vault.briefing(), clock);
  expect(listed).toContainEqual(expect.stringContaining(`${FSI}${HEBREW}${PDI}  due today`));

  const change = await act(vault, 'postpone', HEBREW, { when: 'friday' });
  const lines = [
    ...listed,
    ...printChange(change),
    ...printTasks(await allTasks(vault.app), clock),
  ];
  const outside = lines.join('\n').replace(/\u2068[^\u2069]*\u2069/g, '');
  expect(outside).toContain('“” is scheduled for after its deadline');
  expect(outside).not.toMatch(/[\p{Script=Hebrew}\p{Script=Arabic}]/u);

  const pasted = printLogbook(await logbook(vault.app, {}), clock);
  expect(pasted).toContain('- [x] סוף');
  expect(JSON.stringify(change) + vault.read()).not.toContain(FSI);
});
