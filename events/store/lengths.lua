#!lua flags=no-writes
-- The lengths of some of one match's streams.
local lengths = {}
for i, key in ipairs(KEYS) do
  lengths[i] = redis.call('XLEN', key)
end
return lengths
