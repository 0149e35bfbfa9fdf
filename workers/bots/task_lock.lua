#!lua flags=allow-oom
-- Notes that a worker starts to think about a chore, unless another worker already has.
local thinker, chore, worker = KEYS[1], ARGV[1], ARGV[2]
local patience_ms, kept_ms = tonumber(ARGV[3]), tonumber(ARGV[4])

local noted = redis.call('HMGET', thinker, 'chore', 'worker')
if noted[1] == chore and noted[2] ~= worker then
  local age = kept_ms - redis.call('PTTL', thinker)
  return age < patience_ms and 'taken' or 'abandoned'
end
redis.call('HSET', thinker, 'chore', chore, 'worker', worker)
redis.call('PEXPIRE', thinker, kept_ms)
return 'mine'
