import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  QueryError,
  completeFilter,
  findBlocks,
  parseFilter,
  parseQuery,
  propertiesIn,
  makeTaskRecord,
} from '../../src/query';
import { runQuery } from '../../src/query/tasks/run';
import { Search } from '../../src/query/records/search';
import { DAY } from '../support/vault';

/** Arbitrary text seldom gets past the first word, so most of this is pieces of the languages. */
const textOf = (pieces: string) =>
  fc
    .array(
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom('\n', '\r\n', ' ', ...pieces.split(/\s*¦\s*/)) },
        fc.string({ unit: 'binary', maxLength: 4 }),
      ),
      { maxLength: 9 },
    )
    .chain((parts) => fc.constantFrom(parts.join(' '), parts.join('')));

const DAYS =
  'today ¦ next week ¦ 999y ¦ in 9999999 years ¦ 0000-01-01 ¦ 9999-12-31 ¦ 2026-W54 ¦ 2026-02-30';
const RECORD = {
  ...makeTaskRecord({ id: 'a', title: 'A #b', status: 'open', tags: ['b'], due: DAY }),
  isQueried: true,
};

/** The only way to fail is a `QueryError` on a line that the text has. */
function holdsFor(texts, use) {
  const property = fc.property(texts, (text: string) => {
    try {
      use(text);
    } catch (error) {
      expect(error).toBeInstanceOf(QueryError);
      expect(text.split(/\r\n?|\n/)[error.span.line - 1]).toBeDefined();
    }
  });
  expect(fc.check(property, { seed: 12, numRuns: 3000 }).counterexample).toBeNull();
}

test('any text is a filter, or is refused with its place', () =>
  holdsFor(
    textOf(`is: ¦ due: ¦ done: ¦ minutes: ¦ priority: ¦ constructor: ¦ __proto__ ¦ - ¦ , ¦ " ¦ # ¦
      <= ¦ > ¦ none ¦ open ¦ 1h30m ¦ last ¦ ago ¦ ${DAYS}`),
    (text) => {
      completeFilter(text);
      parseFilter(text, DAY).matches(RECORD);
    },
  ));

test('any text is a query, or is refused with its place', () =>
  holdsFor(
    textOf(`( ¦ ) ¦ [ ¦ ] ¦ " ¦ AND ¦ OR ¦ NOT ¦ \\ ¦ {{ ¦ }} ¦ preset ¦ this_file ¦ query.file.root ¦
      due ¦ happens before ¦ has ¦ date ¦ done ¦ sort by ¦ group by ¦ tag ¦ limit ¦ hide ¦ 0 ¦ / ¦
      path regex matches / ¦ (?<= ¦ * ¦ /u ¦ includes ¦ constructor ¦ reverse ¦ ${DAYS}`),
    (text) => runQuery(parseQuery(text, { today: DAY, path: 'A/B.md' }), new Search(DAY, [RECORD])),
  ));

test('any text is a note', () =>
  holdsFor(textOf('```tasks ¦ ~~~freshlist ¦ ``` ¦ > ¦ - ¦ # ¦ %% ¦ --- ¦ a: ¦ [ ¦ *a'), (text) => [
    findBlocks(text),
    propertiesIn(`---\n${text}`),
  ]));

test('completion offers keys, and then their values', () => {
  const filters = (text) => completeFilter(text).map(({ filter }) => filter);
  expect(filters('#a -pr')).toEqual(['#a -project:', '#a -priority:']);
  expect(filters('is:today,in')).toEqual(['is:today,in-progress ', 'is:today,inbox ']);
});
