#!lua flags=allow-oom
-- Records when a token was used, unless it has been revoked or has a later use on record.
local tokens, used, token_id, at = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

if redis.call('HEXISTS', tokens, token_id) == 1 and tonumber(at) > tonumber(redis.call('HGET', used, token_id) or 0) then
  redis.call('HSET', used, token_id, at)
end
