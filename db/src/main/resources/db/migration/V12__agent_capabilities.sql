-- What the agent has declared in its Hello.
alter table agent add column capabilities jsonb not null default '[]';
