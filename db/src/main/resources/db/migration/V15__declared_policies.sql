-- The numbers of a circuit whose calls run through another library's decorators. While a service is deployed, it has a row for each
-- set of numbers, with the first and the last start of an instance that declared them.
create table declared_policy (
    service      text        not null,
    endpoint     text        not null,
    digest       text        not null,
    first_start  timestamptz not null,
    last_start   timestamptz not null,
    policy       jsonb       not null,
    primary key (service, endpoint, digest)
);
