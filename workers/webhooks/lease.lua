#!lua flags=allow-oom
-- Returns up to ARGV[1] webhooks that are due, and postpones each until ARGV[2].
local due = redis.call('ZRANGEBYSCORE', KEYS[1], 0, now, 'LIMIT', 0, ARGV[1])
for _, name in ipairs(due) do
  redis.call('ZADD', KEYS[1], ARGV[2], name)
end
return due
