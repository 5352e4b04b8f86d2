import { suggest } from '../../src/fleet/claiming';

export const claimNext = (app, claim, ttl, limit, where?) =>
  suggest(app, { claim, ttl, limit, where });
