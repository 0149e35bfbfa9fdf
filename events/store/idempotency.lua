#!lua
-- Claims an idempotency key for one try at a request, and says what became of earlier tries.
local claim = KEYS[1]
local request, fresh_id, secret, lease_ms, kept_ms = unpack(ARGV)

local first, id, busy_until, reply, old_secret =
  unpack(redis.call('HMGET', claim, 'request', 'id', 'busy_until', 'reply', 'secret'))

if not first then
  redis.call('HSET', claim, 'request', request, 'id', fresh_id, 'secret', secret,
    'busy_until', now + lease_ms)
  redis.call('PEXPIRE', claim, kept_ms)
  return {'new', fresh_id, secret}
end
if first ~= request then
  return {'reused'}
end
if reply then
  return {'done', id, old_secret, reply}
end
if now < tonumber(busy_until) then
  return {'busy'}
end
redis.call('HSET', claim, 'busy_until', now + lease_ms, 'resumed', 1)
return {'resumed', id, old_secret}
