package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.protocol.v1.Policy;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** The parts that are left out of one snapshot, with the policies that have each. */
final class LeftOutParts {
    final SortedMap<String, NavigableSet<String>> policiesByPart = new TreeMap<>();

    void note(Policy message) {
        message.getLeftOutList().forEach(part -> policiesOf(part).add(message.getName()));
    }

    void addAll(LeftOutParts other) {
        other.policiesByPart.forEach((part, policies) -> policiesOf(part).addAll(policies));
    }

    private NavigableSet<String> policiesOf(String part) {
        return policiesByPart.computeIfAbsent(part, absent -> new TreeSet<>());
    }
}
