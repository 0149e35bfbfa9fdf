#!lua flags=no-writes
-- How many matches of one partition are filed under each entry.
local counts = {}
for i, entry in ipairs(ARGV) do
  counts[i] = redis.call('ZLEXCOUNT', KEYS[1], '[' .. entry .. '|', '(' .. entry .. '}')
end
return counts
