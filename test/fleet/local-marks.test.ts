import { expect, test } from 'vitest';
import { replayMarks, toMarkLine } from '../../src/fleet/store/local-marks';

test('removing a mark spares one that another checkout has made meanwhile', () => {
  const first = { id: 'a1', checkout: 'one', about: 'first' };
  const second = { id: 'a1', checkout: 'two', about: 'second' };
  const removal = { id: 'a1', about: 'first' };
  expect(replayMarks([first, removal].map(toMarkLine))).toEqual([]);
  expect(replayMarks([first, second, removal].map(toMarkLine))).toEqual([second]);
});
