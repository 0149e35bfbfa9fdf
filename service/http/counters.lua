#!lua
-- Adds to each counter in turn, until one is over its limit. For each, ARGV has the amount, the
-- limit and the seconds to keep it. Returns the index of the one with the least left, and that.
local tightest, least
for i, counter in ipairs(KEYS) do
  local amount, most, seconds = unpack(ARGV, 3 * i - 2, 3 * i)
  local left = most - redis.call('INCRBY', counter, amount)
  redis.call('EXPIRE', counter, seconds, 'NX')
  if not least or left < least then
    tightest, least = i - 1, left
  end
  if left < 0 then
    break
  end
end
return {tightest, least}
