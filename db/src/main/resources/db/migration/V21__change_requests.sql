-- A write of policies that waits for a second person, or did.
create table change_request (
    number       bigint generated always as identity primary key,
    -- What is to be done once it is approved.
    operation    jsonb       not null,
    summary      text        not null,
    author       text        not null,
    created_at   timestamptz not null default now(),
    -- A digest of the author and of all that they ask for, so that a repeated request waits only once.
    digest       text        not null,
    -- These are null until somebody decides.
    decision     text,
    decided_by   text,
    decided_at   timestamptz,
    reason       text,
    revision     bigint
);

-- What it does to each policy. A deletion has no definition, and a name with no history is based on version 0.
create table change_request_policy (
    request     bigint not null references change_request on delete cascade,
    name        text collate "C" not null,
    based_on    bigint not null,
    definition  jsonb,
    primary key (request, name)
);
