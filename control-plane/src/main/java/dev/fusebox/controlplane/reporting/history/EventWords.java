package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.internal.format.Choices;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text that a search of the timeline goes through: an event's values, and the words that the dashboard puts around them. */
final class EventWords {
    private static final String ORDER = "override the on for all services instance of until with no expiry";

    static final String SQL = """
            concat_ws(' ', type, coalesce(service, 'all services'), endpoint, instance, details ->> 'author', details ->> 'policy',
                'v' || (details ->> 'policyVersion'), 'v' || (details ->> 'restoredFrom'), details ->> 'reason',
                details ->> 'changeRequest', details ->> 'token', details ->> 'target', details ->> 'action', (details -> 'percent')::real || '%%',
                details ->> 'to', details ->> 'cause', details #>> '{evidence,exceptions}',
                details #>> '{evidence,pool,names}', case when type = 'transition' and instance is null then 'fleet' end,
                case when details ->> 'drill' = 'true' or details ->> 'action' like 'inject-%%' then 'drill' end,
                      case details ->> 'action' when 'no-retries' then 'ban on retries' end,
                case details ->> 'cause'
                    when 'failure-rate' then 'calls failed threshold policy'
                    when 'slow-rate' then 'calls ran slow threshold policy'
                    when 'trials-failed' then 'trial calls threshold policy'
                    when 'trials-passed' then 'the trial calls'
                    when 'cool-down-ended' then 'the so trial calls may start'
                    when 'force-open-ended' then 'the so trial calls may start'
                    when 'instances-closed' then 'most have without the fleet'
                    when 'by-service' then 'the itself changed it'
                    when 'reset' then 'an operator the breaker'
                    when 'breaker-removed' then 'its policy no longer has a' end,
                case type %s end)
            """.formatted(Stream.of(EventType.values())
            .map(type -> "when '" + Choices.word(type) + "' then '" + around(type) + "'")
            .collect(Collectors.joining(" ")));

    private EventWords() {}

    /** Beside the words of the type's own name. */
    private static String around(EventType type) {
        return switch (type) {
            case TRANSITION, POLICY_CREATED, POLICY_DELETED -> "";
            case POLICY_UPDATED -> "saved";
            case POLICY_ROLLED_BACK -> "restored as";
            case SHADOW_STARTED, SHADOW_PROMOTED, CANARY_STARTED, CANARY_PROMOTED -> "policy the of on";
            case SHADOW_ABORTED -> "policy discarded the of";
            case CANARY_CHANGED -> "policy the of to";
            case CANARY_ABORTED -> "policy fusebox the of";
            case OVERRIDE_STARTED, OVERRIDE_RELEASED, OVERRIDE_EXPIRED -> ORDER;
            case OVERRIDE_CHANGED -> ORDER + " now";
            case CHANGE_REQUESTED -> "approval asked for of";
            case CHANGE_APPROVED, CHANGE_REJECTED -> "approval";
            case RESET -> "the breakers of for";
            case TOKEN_CREATED -> "settings made the";
            case TOKEN_CONFIRMED -> "settings the restored";
            case TOKEN_REVOKED -> "settings fusebox the";
            case TARGET_ADDED, TARGET_REMOVED -> "settings the notification";
            case TARGET_CONFIRMED -> "settings the restored notification";
            case DIVERGENCE_FOUND -> "fleet agents were to hold a revision that this database never issued";
            case TRUTH_DECLARED -> "fleet this database the";
            case CHANGES_LOST -> "fleet returned after the declaration, and gave up what it held of";
            case SERVICE_DISMISSED -> "fleet the silent";
        };
    }
}
