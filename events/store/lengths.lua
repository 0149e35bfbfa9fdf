#!lua flags=no-writes
-- Returns the length of each stream in KEYS.
local lengths = {}
for i, key in ipairs(KEYS) do
  lengths[i] = redis.call('XLEN', key)
end
return lengths
