import type { Request } from '../kit/protocol';

export interface ChangesQuery {
  /** The page lists this many of the latest changes. */
  limit?: number;
}

export interface ChangeRow {
  receipt: string;
  time: string;
  summary: string;
  notes: string;
  opens: Request;
  /** A change that has been undone has no such request, and its notes say by whom. */
  undo?: Request;
}

export interface ChangesModel {
  days: { title: string; authors: { name: string; rows: ChangeRow[] }[] }[];
  /** The button that lists older changes is there only while some are not listed. */
  more?: { label: string; note: string; query: ChangesQuery };
}
