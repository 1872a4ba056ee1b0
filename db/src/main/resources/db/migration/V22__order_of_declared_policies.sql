-- An instance may change its numbers while it runs. This is when the newest of a row's instances last declared them.
alter table declared_policy add column declared_at timestamptz not null default now();
