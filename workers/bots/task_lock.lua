#!lua flags=allow-oom
-- Notes that a worker starts on a bot's task, unless another worker already has.
local lock, task, worker = KEYS[1], ARGV[1], ARGV[2]
local abandoned_after_ms, kept_ms = tonumber(ARGV[3]), tonumber(ARGV[4])

local held = redis.call('HMGET', lock, 'task', 'worker', 'at')
if held[1] == task and held[2] ~= worker then
  return now - held[3] < abandoned_after_ms and 'taken' or 'abandoned'
end
redis.call('HSET', lock, 'task', task, 'worker', worker, 'at', now)
redis.call('PEXPIRE', lock, kept_ms)
return 'mine'
