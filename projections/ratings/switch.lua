#!lua
-- Puts rebuilt ratings in place of those in use, unless they are behind or of another generation.
-- KEYS has the keys in use and then the rebuilt ones, each from the hash with the position on.
-- Returns 1 if that generation is now in use.
local each, generation = #KEYS / 2, ARGV[1]
local in_use = redis.call('HMGET', KEYS[1], 'next', 'generation')
local rebuilt = redis.call('HMGET', KEYS[each + 1], 'next', 'generation')

if in_use[2] == generation then
  return 1
end
if rebuilt[2] ~= generation or tonumber(rebuilt[1] or 0) < tonumber(in_use[1] or 0) then
  return 0
end

for i = 1, each do
  -- RENAME would free a large key while everything waits.
  redis.call('UNLINK', KEYS[i])
  if redis.call('EXISTS', KEYS[each + i]) == 1 then
    redis.call('RENAME', KEYS[each + i], KEYS[i])
  end
end
return 1
