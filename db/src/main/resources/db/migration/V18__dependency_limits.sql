-- A token that is limited to dependencies alone has an empty list of services, so a replica that ignores this column allows it nothing.
alter table token add column dependencies jsonb;

-- For a person whose groups limit them: their services and dependencies.
alter table sign_in add column limits jsonb;
