// This file encrypts the few texts that the record needs. An agent is told the title of a task that has
// been deleted, so a hash would not do, and the record may hold no readable text.
import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import type { Conversation } from './conversation';

const CIPHER = 'aes-256-ctr';
const NONCE_BYTES = 16;

export interface Seal {
  close(text: string): string;
  /** A damaged text opens as nonsense, or throws. */
  open(sealed: string): string;
}

/**
 * Encrypts with the client's key for the conversation, which the record does not hold. Whoever has that
 * key has the conversation, and so the text. With no conversation nothing is stored, and nothing encrypted.
 */
export function makeSeal(conversation: Conversation | undefined): Seal {
  if (!conversation) return { close: (text) => text, open: (sealed) => sealed };
  // The conversation's id is a hash of the key alone, and is the folder's name, so the secret is hashed with a prefix.
  const secret = hash('sha256', `seal\n${conversation.key}`, 'buffer');
  return {
    close(text) {
      const nonce = randomBytes(NONCE_BYTES);
      const bytes = createCipheriv(CIPHER, secret, nonce).update(text, 'utf8');
      return Buffer.concat([nonce, bytes]).toString('hex');
    },
    open(sealed) {
      const bytes = Buffer.from(sealed, 'hex');
      const decipher = createDecipheriv(CIPHER, secret, bytes.subarray(0, NONCE_BYTES));
      return decipher.update(bytes.subarray(NONCE_BYTES)).toString();
    },
  };
}
