-- Which of an agent's reports are in the traffic, so that one which is sent again is not counted again.
create table report_ledger (
    start_id  uuid primary key,
    -- The agent will send no report with a lower number. Of the others, these are stored.
    oldest    bigint      not null,
    stored    jsonb       not null,
    used_at   timestamptz not null
) with (fillfactor = 50);

-- The minutes and hours of a circuit that must be added up again, since a report came late. One may be here many times.
create table traffic_stale (
    tier      text        not null,
    until     timestamptz not null,
    service   text        not null,
    endpoint  text        not null
);

create index traffic_stale_by_time on traffic_stale (tier, until, service, endpoint);

-- The times whose traffic an instance could not keep until it was stored.
create table traffic_gap (
    service   text        not null,
    instance  text        not null,
    since     timestamptz not null,
    until     timestamptz not null
);

create index traffic_gap_by_service on traffic_gap (service, until);
create index traffic_gap_by_time on traffic_gap (until);
