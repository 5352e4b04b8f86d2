/**
 * Selects the records that may be deleted. If nothing at all was recorded for twice `keptMs`, a
 * clock that has jumped ahead is as likely as a long absence. Then none is selected, until the
 * first record since has expired too.
 */
export function selectExpired<T extends { at: number }>(records: T[], keptMs: number): T[] {
  const edge = Date.now() - keptMs;
  const expired = records.filter(({ at }) => at < edge);
  return expired.some(({ at }) => edge - at < keptMs) ? expired : [];
}
