-- The numbers of a circuit whose calls run through another library's decorators, as the newest instance that has it gave them.
create table declared_policy (
    service     text        not null,
    endpoint    text        not null,
    started_at  timestamptz not null,
    policy      jsonb       not null,
    primary key (service, endpoint)
);
