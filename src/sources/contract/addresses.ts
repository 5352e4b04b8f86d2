// A setting of the type `addresses` lists files and feeds, one on each line.
import { fileURLToPath } from 'node:url';
import { ignoreFailure } from '../../core/failures';
import { absolutePath } from '../../disk/state';

/** A scheme has two letters or more, so a Windows drive is none. */
export const isFileAddress = (address: string): boolean => !/^[a-z][a-z\d+.-]+:/i.test(address);

export const splitAddresses = (list = ''): string[] =>
  list
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);

/** Joins lists into one that has each address once, and that means the same in any folder. */
export const joinAddresses = (...lists: (string | undefined)[]): string =>
  [...new Set(lists.flatMap((list) => splitAddresses(list)).map(resolveAddress))].join('\n');

const resolveAddress = (address: string): string =>
  isFileAddress(address)
    ? absolutePath(address)
    : (ignoreFailure(() => fileURLToPath(address)) ?? address);
