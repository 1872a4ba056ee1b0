-- Older rows of traffic, a circuit's rows of one tier compressed together. The server moves them here from the tier's table.
create table traffic_block (
    tier      text        not null,
    service   text        not null,
    endpoint  text        not null,
    -- The times of its first and last rows.
    oldest    timestamptz not null,
    newest    timestamptz not null,
    rows      bytea       not null
);

create index traffic_block_by_circuit on traffic_block (service, endpoint, tier, newest);
create index traffic_block_by_time on traffic_block (tier, newest);
