-- As policy.reserved, for a name that has no policy: the highest version that has been given to a canary.
create table policy_reservation (
    name      text collate "C" primary key,
    reserved  bigint not null
);
