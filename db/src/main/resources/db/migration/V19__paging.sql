-- Which messages a target gets. The credential is a routing key or an Authorization header, encrypted as the address is.
alter table notification_target
    add column services     jsonb,
    add column dependencies jsonb,
    add column types        jsonb,
    add column credential   text;

-- Whether it failed because the target would not take this very message, so that sending it again is of no use.
alter table notification add column refused boolean not null default false;

-- The incidents that are open at the targets which page. A resolved one stays until its target knows.
create table incident (
    target_id   uuid        not null references notification_target on delete cascade,
    dependency  text        not null,
    incident    jsonb       not null,
    resolved    boolean     not null,
    -- The subject of its latest message, and when that was last queued.
    subject     text        not null,
    queued_at   timestamptz not null,
    primary key (target_id, dependency)
);
