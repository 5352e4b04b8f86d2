import { expect, test } from 'vitest';
import { ProjectMentions } from '../../src/day/filing';

const mentions = new ProjectMentions(
  ['Garden', 'Garden Shed', 'Tax (2026)', '週報', 'C++'].map((name) => ({ name })),
);

test.each([
  ['Seeds for the garden.', 'Garden'],
  ['Paint the garden shed', 'Garden Shed'],
  ['Felt #garden-shed', 'Garden Shed'],
  ['Felt #GardenShed', 'Garden Shed'],
  ['Garden shed receipts for [[Projects/Tax (2026)/_project|taxes]]', 'Tax (2026)'],
  ['今週の週報を書く', '週報'],
  ['Learn C++', 'C++'],
  ['Vitamin C from https://shop.test/garden', null],
  ['Ask the gardener', null],
  ['', null],
])('"%s" is offered to %s', (text, project) => {
  expect(mentions.findIn(text)).toBe(project);
});
