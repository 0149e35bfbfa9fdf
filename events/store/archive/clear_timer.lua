#!lua flags=allow-oom
-- Clears the archive timer of stream ARGV[1], if its log still has ARGV[2] events.
local log, archive_lane = unpack(KEYS)
if redis.call('XLEN', log) == tonumber(ARGV[2]) then
  redis.call('ZREM', archive_lane, ARGV[1])
end
