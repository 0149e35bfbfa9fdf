#!lua
-- Stores what some entries of the ledger have done to the ratings, if they are still the next ones.
-- `RatingStore.advance` describes the plan.
local skills, boards, history = unpack(KEYS)
local plan = cjson.decode(ARGV[1])

local position = redis.call('HMGET', skills, 'next', 'generation')
if (position[1] or '0') ~= plan.next or (position[2] or '') ~= plan.generation then
  return
end

for field, stored in pairs(plan.skills) do
  redis.call('HSET', skills, field, stored)
end
for _, member in ipairs(plan.off_boards) do
  redis.call('ZREM', boards, member)
end
for _, member in ipairs(plan.on_boards) do
  redis.call('ZADD', boards, 0, member)
end
for _, member in ipairs(plan.history) do
  redis.call('ZADD', history, 0, member)
end
redis.call('HSET', skills, 'next', plan.to)
