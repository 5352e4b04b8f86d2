// A change to several vaults is one transaction, with one journal, so that it lands whole or not at all.
import { basename } from 'node:path';
import type { FileMove, ReadText, Transaction, Writer } from './writer';

/**
 * Commits one transaction for each writer, as `Writer.commit` does for one. The locks are taken in
 * the order of the writers' folders, so that two such changes never wait for each other. The last
 * writer is the host: it keeps the journal, and writes the others' files by their absolute paths.
 */
export function commitJointly<T extends { transactions: Map<Writer, Transaction> }>(
  writers: Writer[],
  prepare: (read: (writer: Writer, name: string) => ReturnType<ReadText>) => Promise<T>,
): Promise<T> {
  const guests = writers.toSorted((a, b) => (a.folder < b.folder ? -1 : 1));
  const host = guests.pop();
  if (!host) throw new Error('A change needs a writer.');
  const nameFile = (writer: Writer, name: string): string =>
    writer === host ? name : writer.locate(name);

  const commit = async (): Promise<T> => {
    const { made } = await host.commit(async (read) => {
      const made = await prepare((writer, name) => read(nameFile(writer, name)));
      const whole: Required<Transaction> = {
        texts: new Map(),
        bytes: new Map(),
        moves: [],
        records: {},
      };
      for (const [writer, { texts, bytes = [], moves = [], records }] of made.transactions) {
        const rename = ({ from, to }: FileMove): FileMove => ({
          from: nameFile(writer, from),
          to: nameFile(writer, to),
        });
        const folder = writer === host ? '' : `../${basename(writer.folder)}/`;
        for (const [name, text] of texts) whole.texts.set(nameFile(writer, name), text);
        for (const [name, each] of bytes) whole.bytes.set(nameFile(writer, name), each);
        for (const [name, text] of Object.entries(records)) whole.records[folder + name] = text;
        whole.moves = whole.moves.concat(moves.map(rename));
      }
      return { ...whole, made };
    });
    return made;
  };
  return guests.reduceRight((inner, guest) => () => guest.lendTo(host, inner), commit)();
}
