// This file names the records of a vault's changes. changes/log.ts knows what they hold.
import { uniqueName } from './digest';

/** Each file in this folder is named by its change's receipt and an ending. */
export const RECEIPTS = 'receipts';

/** A receipt is a time in base 36, so that receipts sort by age, and a random part. */
const RECEIPT = /^[0-9a-z]{9}[0-9a-f]{3}$/;
const TIME_LENGTH = 9;

export const isReceipt = (text: string): boolean => RECEIPT.test(text);

export const makeReceipt = (time: number): string =>
  time.toString(36).padStart(TIME_LENGTH, '0') + uniqueName().slice(0, 3);

export const parseReceiptTime = (name: string): number => parseInt(name.slice(0, TIME_LENGTH), 36);
