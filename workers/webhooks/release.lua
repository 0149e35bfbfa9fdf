#!lua flags=allow-oom
-- Ends a lease: stores the webhook and its try, and sets when it is next due.
local due, webhooks, deliveries, notification_ids = unpack(KEYS)
local name, leased_until, id, webhook, cursor, pause_ms, delivery, most_kept = unpack(ARGV)

-- The lease has run out, and another worker has taken the webhook.
if tonumber(redis.call('ZSCORE', due, name)) ~= tonumber(leased_until) then
  return
end
if redis.call('HEXISTS', webhooks, id) == 0 then
  redis.call('ZREM', due, name)
  return
end
redis.call('HSET', webhooks, id, webhook)
if delivery ~= '' then
  redis.call('XADD', deliveries, 'MAXLEN', most_kept, '*', 'delivery', delivery)
end
if redis.call('ZCOUNT', notification_ids, '(' .. cursor, '+inf') > 0 then
  redis.call('ZADD', due, now + pause_ms, name)
else
  redis.call('ZREM', due, name)
end
