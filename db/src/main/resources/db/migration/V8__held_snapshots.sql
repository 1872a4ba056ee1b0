-- Whether it came with a token that is limited to some services. One that is stored while no divergence is under way came from a
-- service that returned after the declaration.
alter table held_snapshot add column limited boolean not null default true;

-- For each service, the newest foreign revision that an admin has decided on. An instance that returns with it loses nothing new.
create table settled_snapshot (
    service   text primary key,
    revision  bigint not null
);
