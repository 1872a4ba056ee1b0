-- A breaker that leaves `counts` out now counts calls. Those that were saved until now counted attempts, and say so from here on.
-- policy.wire_bytes stays as it is, 22 bytes short, so that a store at its limit can still be edited. A message has room for that.
create function stating_counts(definition jsonb) returns jsonb language sql immutable as $$
    select case
        when definition -> 'breaker' is null or definition -> 'breaker' @> '{"enabled": false}' then definition
        else jsonb_set(definition, '{breaker}', '{"counts": "attempts"}' || (definition -> 'breaker'))
    end
$$;

update policy_version set definition = stating_counts(definition) where definition <> stating_counts(definition);

update candidate set definition = stating_counts(definition);

update code_defaults
set policies = (select jsonb_agg(stating_counts(policy) order by place)
                from jsonb_array_elements(policies) with ordinality as given (policy, place))
where policies <> '[]';

drop function stating_counts;
