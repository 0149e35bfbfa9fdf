#!lua flags=no-writes
-- Returns a field of a snapshot if the snapshot is of the log's head: the first of ARGV[2..] that
-- it has. Otherwise returns the events from ARGV[1] on, or none if that is 0.
local log, snapshot = unpack(KEYS)

local hash = redis.call('HGET', snapshot, 'hash')
local head = hash and redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if head and has_hash(head, hash) then
  for i = 2, #ARGV do
    local value = redis.call('HGET', snapshot, ARGV[i])
    if value then
      return value
    end
  end
end
local tail = {}
if ARGV[1] ~= '0' then
  for i, entry in ipairs(redis.call('XRANGE', log, ARGV[1], '+')) do
    tail[i] = entry[2][2]
  end
end
return tail
