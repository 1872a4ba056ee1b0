-- With a key id, the address and the secret are encrypted under that key, which is not in the database. A server encrypts the
-- rows that have none as it starts.
alter table notification_target
    add column key_id text,
    add column origin text,
    add column state  text not null default 'active';

update notification_target set origin = substring(url from '^[^/]*//[^/?#]*');

alter table notification_target alter column origin set not null;

-- A message outlives its target. While it is being sent, next_attempt_at is when another replica may take it over.
alter table notification
    add column target  text,
    add column sending boolean not null default false,
    alter column target_id drop not null,
    drop constraint notification_target_id_fkey,
    add foreign key (target_id) references notification_target on delete set null;

update notification set target = (select name from notification_target where id = target_id);

alter table notification alter column target set not null;
