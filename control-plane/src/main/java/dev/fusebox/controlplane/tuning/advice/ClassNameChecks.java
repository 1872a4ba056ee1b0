package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.fleet.ClassReports.Cohort;
import dev.fusebox.controlplane.reporting.fleet.LoadableClasses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The names in a policy's exception lists that some instances have looked for, and none can load. */
final class ClassNameChecks {
    private ClassNameChecks() {}

    /** By field. Only those that are not empty. */
    static Map<String, List<String>> lists(Policy policy) {
        Map<String, List<String>> lists = new LinkedHashMap<>();
        policy.breaker().ifPresent(breaker -> {
            lists.put("breaker.recordExceptions", breaker.recordExceptions());
            lists.put("breaker.ignoreExceptions", breaker.ignoreExceptions());
        });
        policy.retry().ifPresent(retry -> {
            lists.put("retry.retryExceptions", retry.retryExceptions());
            lists.put("retry.ignoreExceptions", retry.ignoreExceptions());
        });
        lists.values().removeIf(List::isEmpty);
        return lists;
    }

    /**
     * @param cohorts of the services whose calls the policy matches
     * @param thrown these classes exist, if only in a class loader that the agent cannot see
     */
    static Stream<Advice> of(Policy policy, List<Cohort> cohorts, Set<String> thrown) {
        return lists(policy).entrySet().stream()
                .flatMap(list -> list.getValue().stream()
                        .distinct()
                        .filter(name -> !thrown.contains(name))
                        .flatMap(name -> check(policy, list.getKey(), name, cohorts).stream()));
    }

    private static Optional<Advice> check(Policy policy, String field, String name, List<Cohort> cohorts) {
        int missing = instances(cohorts, classes -> classes.missing().contains(name));
        if (missing == 0 || instances(cohorts, classes -> classes.found().contains(name)) > 0) {
            return Optional.empty();
        }
        int silent = cohorts.stream().mapToInt(Cohort::instances).sum() - missing;
        String message = silent == 0
                ? "No instance can load an exception class named " + name + " (" + NumberWording.number(missing)
                        + " tried), so it matches nothing."
                : NumberWording.count(missing, "instance") + " cannot load an exception class named " + name + ", and "
                        + NumberWording.number(silent) + " more did not say.";
        return Optional.of(new Advice(
                Advice.Code.UNKNOWN_EXCEPTION,
                silent == 0 ? Advice.Severity.WARNING : Advice.Severity.INFO,
                policy.name(),
                field,
                message + " Check its spelling and its package in " + field + ".",
                null,
                null,
                null));
    }

    private static int instances(List<Cohort> cohorts, Predicate<LoadableClasses> said) {
        return cohorts.stream()
                .filter(cohort -> cohort.classes() != null && said.test(cohort.classes()))
                .mapToInt(Cohort::instances)
                .sum();
    }
}
