#!lua flags=allow-oom
-- Frees the key of a refused request, unless a retry has taken it over and may have succeeded.
if redis.call('HEXISTS', KEYS[1], 'resumed') == 0 then
  redis.call('DEL', KEYS[1])
end
