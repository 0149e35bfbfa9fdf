#!lua flags=allow-oom
-- Takes in one page of release 1's matches, exactly once: only if the upgrade stands at ARGV[1].
-- It then stands at ARGV[2], a place in the feed, or -1 when it is done.
local done, archive_lane, outbox = unpack(KEYS)

if (redis.call('GET', done) or '0') ~= ARGV[1] then
  return 0
end
for _, match in ipairs(cjson.decode(ARGV[3])) do
  local id, last_write, entry = unpack(match)
  redis.call('ZADD', archive_lane, last_write, id)
  redis.call('XADD', outbox, '0-*', 'entry', entry)
end
redis.call('SET', done, ARGV[2])
return 1
