#!lua flags=allow-oom
-- Deletes an archived match from two generations of the projections, and clears its timer.
-- ARGV is the match, its last seq, and the channels on which to announce that if it is news.
local log, tournament_log, archive_lane = unpack(KEYS)
local match, last_seq = ARGV[1], tonumber(ARGV[2])

-- Tournaments share the archive's lane.
if redis.call('EXISTS', log, tournament_log) > 0 then
  return 0
end

local projected_seq = 0
for first = 4, #KEYS, 4 do
  local rows, filed, index, views = unpack(KEYS, first, first + 3)
  local seq, entries = string.match(redis.call('HGET', filed, match) or '0 ', '^(%d+) (.*)$')
  for entry in string.gmatch(entries, '%S+') do
    redis.call('ZREM', index, entry .. '|' .. match)
  end
  redis.call('HDEL', filed, match)
  redis.call('HDEL', rows, match)
  redis.call('DEL', views)
  if first == 4 then
    projected_seq = tonumber(seq)
  end
end
redis.call('ZREM', archive_lane, match)

if projected_seq < last_seq then
  for i = 3, #ARGV do
    redis.call('PUBLISH', ARGV[i], match)
  end
end
return 1
