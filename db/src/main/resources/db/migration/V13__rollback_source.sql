-- A rollback names a version that exists. A 0.1.0 replica also counts the foreign keys of this table, and delivers nothing without one.
alter table policy_version add foreign key (name, restored_from) references policy_version deferrable initially deferred;
