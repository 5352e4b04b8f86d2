// What a scan and its stat thread say to each other.

export interface SharedStamps {
  /** It has room for a stamp of each path. */
  memory: SharedArrayBuffer;
  /** For each path, the last turn in which the thread stamped it. Negative if the scan came first. */
  turns: Int32Array;
}

export interface StatOrder extends SharedStamps {
  /** Counts the scans, from 1. */
  turn: number;
  /** Within the vault. Left out if they are those of the last order. */
  paths: string[] | undefined;
}
