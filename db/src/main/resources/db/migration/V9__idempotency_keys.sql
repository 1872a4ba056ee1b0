-- The writes that were made under an Idempotency-Key. A row commits with its write, and gets the reply just afterwards.
create table idempotency_key (
    -- A digest of the key and of who sent it.
    id          text primary key,
    -- A digest of the method, the address and the body, and the attempt that made the write.
    request     text        not null,
    attempt     uuid        not null,
    created_at  timestamptz not null default now(),
    -- Encrypted under that key of the server, since it may hold a new token's secret.
    reply       text,
    key_id      text
);
create index idempotency_key_by_time on idempotency_key (created_at);
