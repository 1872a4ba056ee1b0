-- Which of the exception classes in its endpoints' policies an agent can load, and which not. Null if it has not said.
alter table agent add column exception_classes jsonb;
