// Notes built to hurt a scanner. Four times the input should take about four times as long.
import { parseNote } from '../../src/markdown/notes/note';
import { DEFAULT_SYNTAX } from '../../src/markdown/fields/syntax';
import { plainTitle } from '../../src/core/words';
import { printRatio, sideBySide } from './measure';

const inLines = (piece) => (size) =>
  `- [ ] a ${piece.repeat((size * 4000) / piece.length)}\n`.repeat(50);
const inOneNote =
  (piece, lead = '') =>
  (size) =>
    lead + piece.repeat((size * 200_000) / piece.length);

const NOTES = {
  'unclosed openers': inLines('[due:: 📅 <!-- [[ `'),
  brackets: inLines('[]('),
  fields: inLines('🔁 a 🆔 b ⛔ c, '),
  spaces: inLines(' \u00a0\t'),
  'nested markers': inOneNote('> - '),
  'blank lines under a deep list': inOneNote('\n', `${'- '.repeat(99)}a`),
  'equal tasks': inOneNote('- [ ] a\n'),
  headings: inOneNote('- ## Captures\n\t- a\n'),
};

export async function oddNotes() {
  const syntax = { ...DEFAULT_SYNTAX, isLogseq: true };
  const read = (text) => () =>
    parseNote(text, { syntax, isDaily: true }).entries.map(({ title }) => plainTitle(title));
  let worst = { times: [0, 1] };
  for (const [name, make] of Object.entries(NOTES)) {
    const times = await sideBySide([read(make(4)), read(make(1))], { rounds: 9, warmUp: 2 });
    if (times[0] / times[1] > worst.times[0] / worst.times[1]) worst = { name, times };
  }
  printRatio(`The worst-scaling odd note (${worst.name}), beside a quarter of it`, worst.times);
}
