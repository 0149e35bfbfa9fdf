#!lua
-- Adds entries to a segment of the ledger, if the ledger still has the size that they follow.
-- `Ledger.append` describes the plan. Returns 1 if they were added.
local head, nodes, by_match, segment = unpack(KEYS)
local plan, entries = cjson.decode(table.remove(ARGV, 1)), ARGV

if tonumber(redis.call('HGET', head, 'size') or 0) ~= plan.size then
  return 0
end

for i, entry in ipairs(entries) do
  redis.call('XADD', segment, (plan.seq + i) .. '-0', 'event', entry, 'hash', plan.hashes[i])
  redis.call('ZADD', by_match, 0, plan.members[i])
end
for subtree, hash in pairs(plan.nodes) do
  redis.call('HSET', nodes, subtree, hash)
end
for partition, number in pairs(plan.marks) do
  redis.call('HSET', head, partition, number)
end
redis.call('HINCRBY', head, 'size', #entries)
redis.call('PUBLISH', 'ledger', 0)
return 1
