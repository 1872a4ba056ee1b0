-- When a token was made, or last confirmed by an admin. Null after a restore, and it can then change nothing.
alter table token add column confirmed_at timestamptz default now();
-- A server confirms the two that it starts with. Earlier ones of those may be in use, so an admin decides on them.
update token set confirmed_at = case when created_by is not null then created_at end;

-- When it was last tried after it had been revoked or had expired.
alter table token add column last_refused_at timestamptz;

-- The id that Postgres gave the table of tokens. A dump that is loaded makes the table anew, with another id.
create table token_table (id bigint not null);
insert into token_table values ('token'::regclass::oid::bigint);

alter table sign_in add column created_at timestamptz not null default 'epoch';

-- For a person: a digest of the settings that gave them their role.
alter table sign_in add column role_rules text;

-- The token of its latest stream.
alter table agent add column token_hash text;

-- Agents that were cut off when their token ended. A refused stream names no instance, so all of a token's are taken to be
-- running for as long as any of them keeps trying.
create view locked_out_agent as
select start_id, jsonb_build_object('token', token.name, 'revoked', revoked_at is not null) as locked_out
from agent
join token on token.hash = agent.token_hash,
lateral (select least(revoked_at, expires_at) as ended_at) as ending
where ended_at <= now()
  and not said_goodbye
  and last_heard > ended_at - interval '1 minute'
  and greatest(ended_at, last_refused_at) > now() - interval '5 minutes';
