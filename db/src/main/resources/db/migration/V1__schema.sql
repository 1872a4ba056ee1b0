-- Every change to what agents run takes the next revision under one lock, so revisions commit in their own order.
-- Rows are never pruned: the id tells a revision of this database from one with the same number in another.
create table revision (
    number      bigint primary key,
    id          uuid        not null unique,
    created_at  timestamptz not null,
    -- Whom the change concerns; null means all.
    services    text[],
    instance    text,
    -- The policy name or override id that an agent might refuse.
    subject     text
);

insert into revision (number, id, created_at) values (0, gen_random_uuid(), now());

-- The current version of each policy.
create table policy (
    name        text collate "C" primary key,
    endpoint    text   not null,
    service     text,
    version     bigint not null,
    -- Its size in a snapshot.
    wire_bytes  int    not null
);

create unique index policy_one_per_match on policy (endpoint, coalesce(service, ''));

-- Every version that there has been. A deletion is a version with no definition.
create table policy_version (
    revision       bigint      not null references revision,
    name           text collate "C" not null,
    version        bigint      not null,
    definition     jsonb,
    restored_from  bigint,
    author         text        not null,
    created_at     timestamptz not null,
    primary key (name, version)
);

create index policy_version_by_revision on policy_version (revision);

-- Overrides that have not been released or swept up after their expiry. The timeline keeps their history.
create table override (
    id                uuid primary key,
    action            text        not null,
    endpoint          text        not null,
    service           text,
    instance          text,
    percent           double precision,
    reason            text        not null,
    author            text        not null,
    created_at        timestamptz not null,
    expires_at        timestamptz,
    created_revision  bigint      not null references revision,
    revision          bigint      not null references revision
);

-- A replica sends a reset to the agents that are connected when it first sees the revision.
create table reset (
    revision  bigint primary key references revision,
    endpoint  text not null,
    service   text,
    instance  text
);

-- The timeline: the audit trail, and the transitions that agents report.
create table event (
    id        bigint generated always as identity primary key,
    type      text        not null,
    time      timestamptz not null,
    service   text,
    endpoint  text        not null,
    instance  text,
    details   jsonb       not null,
    -- A transition is stored once, however often it is sent.
    start_id  uuid,
    number    bigint,
    unique (start_id, number)
);

create index event_by_time on event (time, id);
create index event_by_circuit on event (endpoint, service, time);

-- One row for each start of an agent.
create table agent (
    start_id             uuid primary key,
    stream_id            uuid        not null,
    service              text        not null,
    instance             text        not null,
    agent_version        text        not null,
    labels               jsonb       not null,
    started_at           timestamptz not null,
    last_contact         timestamptz not null,
    connected            boolean     not null,
    said_goodbye         boolean     not null,
    -- The snapshot that it has acknowledged.
    revision             bigint,
    revision_id          text,
    content_id           text,
    refusals             jsonb       not null,
    dropped_transitions  bigint      not null
);

create index agent_by_name on agent (service, instance);

-- Derived from the time of last contact, so that it also holds for the agents of a replica that has died.
create view agent_presence as
select agent.*,
       connected and not said_goodbye and last_contact > now() - interval '15 seconds' as reachable,
       said_goodbye or last_contact <= now() - interval '5 minutes'                    as departed
from agent;

-- Each instance's state on each endpoint, written when it changes.
create table endpoint_state (
    start_id        uuid        not null references agent on delete cascade,
    endpoint        text        not null,
    state           text        not null,
    forced          text,
    override_id     text,
    since           timestamptz not null,
    next_trial_at   timestamptz,
    policy          text,
    policy_version  bigint,
    primary key (start_id, endpoint)
);

-- Agents' reports, merged per circuit and policy version before they are written.
create table traffic (
    service           text        not null,
    endpoint          text        not null,
    policy            text,
    policy_version    bigint,
    time              timestamptz not null,
    counts            jsonb       not null,
    success_latency   jsonb       not null,
    failure_latency   jsonb       not null,
    exceptions        jsonb       not null,
    peak_concurrency  int         not null,
    idempotent        boolean     not null
);

create index traffic_by_circuit on traffic (service, endpoint, time);
create index traffic_by_time on traffic using brin (time);

-- Browser sessions and one-time links. Only hashes are kept, and each works only while its token does.
create table sign_in (
    secret_hash  text primary key,
    kind         text        not null,
    token_hash   text        not null,
    expires_at   timestamptz not null
);
