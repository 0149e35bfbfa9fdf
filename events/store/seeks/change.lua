#!lua
-- Moves seeks of one pool from one state to another, with their queues and their tasks. Returns
-- for each 1 if it was moved and 0 if not, an empty list if none was, or 'full'.
local due, failures, all_open, pool = unpack(KEYS, 1, 4)
local plan = cjson.decode(ARGV[1])

local function set_task(item, at)
  redis.call('ZREM', failures, item)
  if at then
    redis.call('ZADD', due, at, item)
  else
    redis.call('ZREM', due, item)
  end
end

local moved, count = {}, 0
for i, change in ipairs(plan.changes) do
  local record, players_open = KEYS[3 + 2 * i], KEYS[4 + 2 * i]
  local state, expires_at = unpack(redis.call('HMGET', record, 'state', 'expires_at'))
  local applies = state == change.before
  if applies and change.unless_kept_past then
    applies = tonumber(expires_at) <= change.unless_kept_past
  end
  if applies and plan.most_open and redis.call('ZCARD', players_open) >= plan.most_open then
    return 'full'
  end
  moved[i] = applies and 1 or 0
  count = count + moved[i]
end
if count == 0 or (plan.all_or_none and count < #moved) then
  return {}
end

for i, change in ipairs(plan.changes) do
  if moved[i] == 1 then
    local record, queues = KEYS[3 + 2 * i], {all_open, pool, KEYS[4 + 2 * i]}
    redis.call('HSET', record, 'state', change.after)
    if plan.request then
      redis.call('HSET', record, 'request', plan.request)
    end
    if change.after == 'open' then
      redis.call('HSET', record, 'expires_at', plan.expires_at)
      set_task(change.expiry_task, plan.expires_at)
      for _, queue in ipairs(queues) do
        redis.call('ZADD', queue, 0, change.ticket)
      end
    else
      set_task(change.expiry_task, false)
      for _, queue in ipairs(queues) do
        redis.call('ZREM', queue, change.ticket)
      end
    end
    if change.kept_ms then
      redis.call('PEXPIRE', record, change.kept_ms)
    else
      redis.call('PERSIST', record)
    end
    if change.channel then
      redis.call('PUBLISH', change.channel, 1)
    end
  end
end

if plan.table_task then
  set_task(plan.table_task, plan.table_due)
end
if redis.call('ZCARD', pool) >= plan.seats then
  redis.call('ZADD', due, 'NX', plan.pool_due, plan.pool_task)
else
  set_task(plan.pool_task, false)
end
return moved
