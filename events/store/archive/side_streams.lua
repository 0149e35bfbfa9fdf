#!lua flags=no-writes
-- Returns a log's length and head, its tally, and each of its side streams, as of one moment.
local log, tally = unpack(KEYS)

local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local reply = {redis.call('XLEN', log), head and head[2][2] or '', redis.call('HGETALL', tally)}
for i = 3, #KEYS do
  local notes = {}
  for number, entry in ipairs(redis.call('XRANGE', KEYS[i], '-', '+')) do
    notes[number] = entry[2][2]
  end
  reply[i + 1] = notes
end
return reply
