#!lua flags=allow-oom
-- Moves a subscriber's position forward to ARGV[2], if it is not there yet and the entry there is
-- ARGV[4]. Returns up to ARGV[3] entries after the position. An entry's id is `0-NUMBER`.
local outbox, positions = unpack(KEYS)
local subscriber, handled, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

-- A failover may have lost the entry since it was read, and then another takes its number.
local function is_still_there()
  local id = string.format('0-%d', handled)
  local entry = redis.call('XRANGE', outbox, id, id)[1]
  return entry and entry[2][2] == ARGV[4]
end

local position = tonumber(redis.call('HGET', positions, subscriber)) or 0
if handled > position and is_still_there() then
  position = handled
  redis.call('HSET', positions, subscriber, position)
end
if most == 0 then
  return {}
end
return redis.call('XRANGE', outbox, string.format('0-%d', position + 1), '+', 'COUNT', most)
