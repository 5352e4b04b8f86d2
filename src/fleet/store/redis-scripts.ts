// A task's key holds its state and expires on the server's clock. Each scope also has an index of
// its keys, so that listing claims never scans a database that other programs share.
const NOW = `local time = redis.call('TIME'); local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/**
 * Sets a task's state if it is ARGV[2] now: '' for none, '*' for any. A lifetime of 0 deletes it.
 * The hash at KEYS[4], if given, has a term for each claim, which stays if the claim runs out.
 */
export const SWAP = `${NOW}
  local id, expected, state, ttl = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
  if expected ~= '*' and (redis.call('GET', KEYS[2]) or '') ~= expected then return false end
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
  local about = redis.call('GET', KEYS[3])
  if KEYS[4] and about then redis.call('HDEL', KEYS[4], redis.sha1hex(about)) end
  if expected ~= state then about = ARGV[5] end
  if KEYS[4] and about and ttl > 0 then
    redis.call('HSET', KEYS[4], redis.sha1hex(about), cjson.encode({ id, state, now + ttl, about }))
  end
  if ttl == 0 then
    redis.call('DEL', KEYS[2], KEYS[3])
    redis.call('ZREM', KEYS[1], id)
  else
    redis.call('SET', KEYS[2], state, 'PX', ttl)
    if expected == state then redis.call('PEXPIRE', KEYS[3], ttl)
    else redis.call('SET', KEYS[3], ARGV[5], 'PX', ttl) end
    redis.call('ZADD', KEYS[1], now + ttl, id)
    if redis.call('PTTL', KEYS[1]) < ttl then redis.call('PEXPIRE', KEYS[1], ttl) end
  end
  return now + ttl`;

export const LIST = `${NOW}
  local rows = {}
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], now, '+inf')) do
    local state = redis.call('GET', KEYS[1] .. ':' .. id)
    local about = redis.call('GET', KEYS[1] .. '/about:' .. id) or ''
    if state then table.insert(rows, { id, state, tonumber(redis.call('ZSCORE', KEYS[1], id)), about }) end
  end
  if not KEYS[2] then return { rows } end
  local terms, expired = redis.call('HGETALL', KEYS[3]), {}
  for index = 1, #terms, 2 do
    local term = cjson.decode(terms[index + 1])
    if redis.call('GET', KEYS[1] .. '/about:' .. term[1]) ~= term[4] then table.insert(expired, { terms[index], term }) end
  end
  return { rows, redis.call('HVALS', KEYS[2]), expired, redis.call('HVALS', KEYS[4]) }`;

/** Ends a claim only if it is the one that was stored with ARGV[2]. */
export const GIVE_BACK = `
  redis.call('HDEL', KEYS[4], redis.sha1hex(ARGV[2]))
  if redis.call('GET', KEYS[3]) ~= ARGV[2] then return false end
  redis.call('DEL', KEYS[2], KEYS[3])
  return redis.call('ZREM', KEYS[1], ARGV[1])`;

/** Sets a field of a hash. An empty value deletes it. */
export const SET_FIELD = `
  if ARGV[2] == '' then return redis.call('HDEL', KEYS[1], ARGV[1]) end
  return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])`;

/** Renewals soon fill the stream, so an outcome also goes in a sorted set, which only age trims. */
export const LOG = `${NOW}
  redis.call('XADD', KEYS[1], 'MAXLEN', '~', 10000, '*', 'event', ARGV[1])
  redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - ARGV[2])
  if ARGV[3] == '1' then
    redis.call('ZADD', KEYS[2], now, ARGV[1])
    redis.call('PEXPIRE', KEYS[2], ARGV[2])
  end
  return redis.call('PEXPIRE', KEYS[1], ARGV[2])`;

/** Lists the outcomes that have left the stream, and then the stream. */
export const EVENTS = `
  local events, isInStream, stream = {}, {}, redis.call('XRANGE', KEYS[1], '-', '+')
  for _, entry in ipairs(stream) do isInStream[entry[2][2]] = true end
  for _, outcome in ipairs(redis.call('ZRANGE', KEYS[2], 0, -1)) do
    if not isInStream[outcome] then table.insert(events, outcome) end
  end
  for _, entry in ipairs(stream) do table.insert(events, entry[2][2]) end
  return events`;
