import * as z from 'zod';
import { Refusal } from '../../core/refusal';
import type { HttpClient, Reply } from './client';

const MOST_PAGES = 200;
const MOST_PASSES = 4;

/** A page keeps its ETag beside its rows, so that the next read can ask whether it has changed. */
export interface ListPage<T> extends Omit<Reply<T[]>, 'body' | 'headers'> {
  url: string;
  isFull: boolean;
  rows: T[];
}

export const pageSchema = <T>(row: z.ZodType<T>): z.ZodType<ListPage<T>> =>
  z.object({
    url: z.string(),
    etag: z.string().optional(),
    next: z.string().optional(),
    isFull: z.boolean(),
    isPartial: z.boolean(),
    rows: z.array(row),
  });

/** Reads every page of a list. The pages in `known` are revalidated by their ETags. */
export async function readPages<T>(
  client: HttpClient,
  path: string,
  row: z.ZodType<T>,
  known: ListPage<T>[] = [],
): Promise<ListPage<T>[]> {
  const { title, paging } = client.service;
  const first = client.url(
    `${path}${path.includes('?') ? '&' : '?'}${paging.sizeParameter}=${paging.size}`,
  );

  const toPage = (url: string, { body: rows, etag, next, isPartial }: Reply<T[]>): ListPage<T> => ({
    url,
    etag,
    next,
    isPartial,
    rows,
    isFull: rows.length >= paging.size,
  });
  const pages: ListPage<T>[] = [];
  for (let url: string | undefined = first; url;) {
    const here: string = url;
    if (pages.length >= MOST_PAGES || pages.some((page) => page.url === here)) {
      throw new Refusal(
        'too-large',
        `${title}'s list does not end: its pages repeat, or there are over ${MOST_PAGES} of them.`,
      );
    }
    const old = known.find((page) => page.url === here);
    const reply = await client.get(here, z.array(row), old?.etag);
    const page: ListPage<T> | undefined = reply ? toPage(here, reply) : old;
    if (!page) break;
    pages.push(page);
    // An ETag covers one page's body, so a full page can be unchanged while a new one follows it.
    url =
      page.next ??
      (page.isFull ? `${first}&${paging.numberParameter}=${pages.length + 1}` : undefined);
  }
  return pages;
}

/**
 * Reads a list that rows can leave. A row that leaves an earlier page pulls another off a page that
 * has not been read yet, so the list is read until its later pages hold still.
 */
export async function readShiftingPages<T>(
  client: HttpClient,
  path: string,
  row: z.ZodType<T>,
  toKey: (row: T) => string,
  known: ListPage<T>[] = [],
): Promise<{ pages: ListPage<T>[]; isSteady: boolean }> {
  const laterKeys = (pages: ListPage<T>[]): string => listRows(pages.slice(1)).map(toKey).join();
  for (let pass = 1; ; pass++) {
    const pages = await readPages(client, path, row, known);
    const isSteady =
      pages.length === 1 || (known.length > 1 && laterKeys(pages) === laterKeys(known));
    if (isSteady || pass === MOST_PASSES) return { pages, isSteady };
    known = pages;
  }
}

export const listRows = <T>(pages: ListPage<T>[]): T[] => pages.flatMap(({ rows }) => rows);
