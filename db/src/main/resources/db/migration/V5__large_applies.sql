-- A large apply writes its versions before its revision exists. Checking them at the commit would hold up overrides.
alter table policy_version drop constraint policy_version_revision_fkey;

-- Any version of a policy that no apply has had is now an edit by hand, so the mark of the first apply has no use.
delete from policy_applied where name = '';

create index policy_version_of_deletion on policy_version (revision desc, name) where definition is null;
