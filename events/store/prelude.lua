-- Comes before every script. `Store.run` adds one last argument: a time to use, or nothing.
local fixed_time = tonumber(table.remove(ARGV))

local function now_ms()
  if fixed_time then
    return fixed_time
  end
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Whether an entry of a log is the event with this hash. Release 1 stored no `hash` field.
local function has_hash(entry, hash)
  local fields = entry[2]
  if fields[3] == 'hash' then
    return fields[4] == hash
  end
  return string.find(fields[2], '"hash":"' .. hash .. '","match"', 1, true) ~= nil
end
