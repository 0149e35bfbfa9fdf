#!lua flags=allow-oom
-- Replaces notes of a side stream. Returns -1 if the match is not in Redis, or else 0.
-- Redis cannot change an entry of a stream, so all of them are written again.
local stream, tally, log = unpack(KEYS)
local replacements, channel = cjson.decode(ARGV[1]), ARGV[2]

if redis.call('EXISTS', log) == 0 then
  return -1
end
local entries = redis.call('XRANGE', stream, '-', '+')
redis.call('HINCRBY', tally, 'erased', 1)
redis.call('DEL', stream)
for number, entry in ipairs(entries) do
  redis.call('XADD', stream, entry[1], 'note', replacements[tostring(number)] or entry[2][2])
end
for number in pairs(replacements) do
  redis.call('PUBLISH', channel, 'replaced:' .. number)
end
return 0
