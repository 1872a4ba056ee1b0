-- Under an adaptive bulkhead: the lowest and highest limits that instances reported, and the last move of any.
alter table traffic add column adaptive_limit jsonb;
alter table traffic_minute add column adaptive_limit jsonb;
alter table traffic_hour add column adaptive_limit jsonb;
