-- Of two equally specific overrides, the agents obey the one with the greater number.
alter table held_override add column created_revision bigint not null default 0;
