#!lua flags=allow-oom
-- Moves a subscriber's position forward to ARGV[2], if it is not there yet, and returns up to
-- ARGV[3] entries after it. An entry's id is `0-NUMBER`.
local outbox, positions = unpack(KEYS)
local subscriber, handled, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local position = tonumber(redis.call('HGET', positions, subscriber)) or 0
if handled > position then
  position = handled
  redis.call('HSET', positions, subscriber, position)
end
if most == 0 then
  return {}
end
return redis.call('XRANGE', outbox, string.format('0-%d', position + 1), '+', 'COUNT', most)
