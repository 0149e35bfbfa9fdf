#!lua flags=allow-oom
-- Deletes an archived stream, unless its revision or its head has changed. Returns 1 if it did.
local feed, feed_floor, ticket, links, log, tally = unpack(KEYS, 1, 6)
local id, archived_revision, archived_head = ARGV[1], tonumber(ARGV[2]), ARGV[3]

local revision = redis.call('XLEN', log) + (redis.call('HGET', tally, 'erased') or 0)
for i = 7, #KEYS do
  revision = revision + redis.call('XLEN', KEYS[i])
end
local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if revision ~= archived_revision or not (head and has_hash(head, archived_head)) then
  return 0
end

-- The feed's count must never go back, or the projector would miss changes.
redis.call('SET', feed_floor, feed_count(feed, feed_floor))
redis.call('ZREM', feed, id)
redis.call('UNLINK', ticket, links, unpack(KEYS, 5))
return 1
