#!lua
-- Appends one command's events to a stream, with its timers and its outbox entries.
-- Redis rolls nothing back, so every check comes before every write.
local log, feed, feed_floor, ticket, outbox, heartbeat, outages = unpack(KEYS, 1, 7)
-- `EventStore.append` describes the plan. A value that does not apply is false.
local plan, events = cjson.decode(table.remove(ARGV, 1)), ARGV
local lanes = {unpack(KEYS, 8, 7 + #plan.timers)}
local before_lists = 7 + #plan.timers
local tally, senders = unpack(KEYS, before_lists + #plan.lists + 1)

-- The expected head, and whatever has come after it.
local tail = redis.call('XRANGE', log, math.max(plan.head_seq, 1), '+', 'COUNT', 2)
local following = tail[plan.head_seq == 0 and 1 or 2]
if following then
  return {has_hash(following, plan.hashes[1]) and 'repeated' or 'behind'}
end
if plan.head_seq > 0 and not (tail[1] and has_hash(tail[1], plan.head_hash)) then
  return {redis.call('EXISTS', log) == 1 and 'behind' or 'absent'}
end
if plan.ticket and redis.call('GET', ticket) ~= plan.ticket then
  return {'behind'}
end

if math.abs(now - plan.decided_at) >= 1000 then
  return {'clock'}
end

if plan.outages_after then
  local beat = tonumber(redis.call('GET', heartbeat))
  -- A timeout needs proof that the API was still there when the deadline passed.
  if plan.deadline and (now < plan.deadline or not beat or beat < plan.deadline) then
    return {'early'}
  end
  if beat and now - beat > plan.outage_ms then
    return {'stale'}
  end
  local after = string.format('(%d', plan.outages_after)
  -- `now` is from before this call was sent, so an outage may have ended since.
  local gaps = redis.call('ZRANGEBYSCORE', outages, after, now + 60000)
  if #gaps > 0 then
    return {'outage', gaps}
  end
end

local seq = plan.head_seq
for i, event in ipairs(events) do
  seq = seq + 1
  redis.call('XADD', log, seq .. '-0', 'event', event, 'hash', plan.hashes[i])
end

local sender = plan.sender
if sender and redis.call('HGET', tally, sender.seat_field) ~= sender.token_id then
  redis.call('HSET', tally, sender.seat_field, sender.token_id)
  local unnamed = redis.call('HSETNX', tally, sender.name_field, 1) == 1
  local number = redis.call('XLEN', senders) + 1
  redis.call('XADD', senders, number .. '-0', 'note', unnamed and sender.named_note or sender.note)
end

redis.call('ZADD', feed, feed_count(feed, feed_floor) + 1, plan.id)

for i, lane in ipairs(lanes) do
  if not plan.timers[i] then
    redis.call('ZREM', lane, plan.id)
  elseif plan.set_once[i] then
    redis.call('ZADD', lane, 'NX', plan.timers[i], plan.id)
  else
    redis.call('ZADD', lane, plan.timers[i], plan.id)
  end
end

for i, entry in ipairs(plan.lists) do
  local list, member, is_in = KEYS[before_lists + i], unpack(entry)
  if is_in then
    redis.call('ZADD', list, 0, member)
  else
    redis.call('ZREM', list, member)
  end
end

for _, entry in ipairs(plan.outbox) do
  redis.call('XADD', outbox, '0-*', 'entry', entry)
end

redis.call('PUBLISH', plan.channel, seq)
for _, channel in ipairs(plan.other_channels) do
  redis.call('PUBLISH', channel, events[#events])
end
redis.call('PUBLISH', 'feed', plan.partition)
if #plan.outbox > 0 then
  redis.call('PUBLISH', 'outbox', plan.partition)
end
if plan.urgent_from and plan.urgent_from <= now then
  redis.call('PUBLISH', 'due', plan.partition)
end
return {'appended'}
