#!lua flags=no-writes
-- Reads seeks as they are at one moment.
local found = {}
for i, record in ipairs(KEYS) do
  found[i] = redis.call('HMGET', record, 'request', 'state', 'expires_at')
end
return found
