#!lua flags=allow-oom
-- Replaces all that is projected of one match, unless a later event is already there.
local log, rows, filed, index, views = unpack(KEYS)
local match, seq, row, entries = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]
local FIRST_VIEW = 6

-- Even if it is not news here: a rebuild may have got there first, and says nothing.
for channel in string.gmatch(ARGV[5], '%S+') do
  redis.call('PUBLISH', channel, match)
end

local old_seq, old_entries = string.match(redis.call('HGET', filed, match) or '0 ', '^(%d+) (.*)$')
-- The archive has its own lists.
if tonumber(old_seq) >= seq or redis.call('EXISTS', log) == 0 then
  return 0
end

if entries ~= old_entries then
  local fresh = {}
  for entry in string.gmatch(entries, '%S+') do
    fresh[entry] = true
  end
  for entry in string.gmatch(old_entries, '%S+') do
    if fresh[entry] then
      fresh[entry] = nil
    else
      redis.call('ZREM', index, entry .. '|' .. match)
    end
  end
  for entry in pairs(fresh) do
    redis.call('ZADD', index, 0, entry .. '|' .. match)
  end
end
redis.call('HSET', filed, match, seq .. ' ' .. entries)
redis.call('HSET', rows, match, row)

redis.call('DEL', views)
if #ARGV >= FIRST_VIEW then
  redis.call('HSET', views, unpack(ARGV, FIRST_VIEW))
end
return 1
