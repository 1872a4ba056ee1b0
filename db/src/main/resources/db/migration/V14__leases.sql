-- How replicas exchange leases. Only the key is needed after a crash, since the agents tell a new decider what they hold.

-- Signs each lease, so that a later decider can believe it. Backups leave it out, and a restore makes a new one.
create table lease_key as select gen_random_uuid()::text as secret;
alter table lease_key add primary key (secret);

-- The replica that decides, for as long as it renews this row.
create unlogged table lease_decider (
    single    boolean primary key default true check (single),
    replica   uuid        not null,
    -- New whenever a decider starts with no knowledge.
    term      bigint      not null,
    until     timestamptz not null,
    -- The instances that have a limit or a circuit which is not decided together, because there are too many.
    left_out  jsonb       not null
);

-- What the agents of other replicas have said, until the decider takes it.
create unlogged table lease_request (
    sent_at  timestamptz not null,
    body     jsonb       not null
);

-- The decider's answers, for a few seconds. With no recipient, they are for every replica.
create unlogged table lease_reply (
    term       bigint      not null,
    number     bigint      not null,
    recipient  uuid,
    sent_at    timestamptz not null,
    body       jsonb       not null
);

create index lease_reply_in_order on lease_reply (term, number);

-- How each of the fleet's rate limits stands. An empty endpoint is a shared limit, and an empty service that of a saved policy.
create unlogged table lease_status (
    term      bigint not null,
    policy    text   not null,
    endpoint  text   not null,
    service   text   not null,
    summary   jsonb  not null,
    shares    jsonb  not null,
    primary key (term, policy, endpoint, service)
);
