-- Comes before every script. `Store.run` adds one last argument: the service's time, in ms.
local now = tonumber(table.remove(ARGV))

-- Whether an entry of a log is the event with this hash. Release 1 stored no `hash` field.
local function has_hash(entry, hash)
  local fields = entry[2]
  if fields[3] == 'hash' then
    return fields[4] == hash
  end
  return string.find(fields[2], '"hash":"' .. hash .. '","match"', 1, true) ~= nil
end

-- How many changes a feed has had. Its floor remembers those of streams that have been archived.
local function feed_count(feed, feed_floor)
  local latest = redis.call('ZRANGE', feed, -1, -1, 'WITHSCORES')[2]
  return math.max(latest or 0, redis.call('GET', feed_floor) or 0)
end
