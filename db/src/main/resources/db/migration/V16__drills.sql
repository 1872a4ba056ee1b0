alter table override add column delay_millis bigint;
alter table held_override add column delay_millis bigint;

-- A drill caused most of the failures that opened it.
alter table troubled_breaker add column drill boolean not null default false;

-- Each drill as it last stood. It outlasts its override, so that its results can be read afterwards.
create table drill (
    id            uuid primary key,
    action        text        not null,
    endpoint      text        not null,
    service       text,
    instance      text,
    percent       double precision,
    delay_millis  bigint,
    reason        text        not null,
    author        text        not null,
    started_at    timestamptz not null,
    -- When it will end, or did.
    ends_at       timestamptz not null
);

create index drill_by_start on drill (started_at);

create table drill_result (
    drill_id   uuid   not null references drill on delete cascade,
    service    text   not null,
    endpoint   text   not null,
    calls      bigint not null,
    failed     bigint not null,
    fallbacks  bigint not null,
    primary key (drill_id, service, endpoint)
);
