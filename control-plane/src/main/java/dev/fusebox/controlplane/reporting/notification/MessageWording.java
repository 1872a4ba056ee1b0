package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.access.approval.ChangeRequest;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.history.Evidence;
import dev.fusebox.controlplane.reporting.notification.Message.NotifiedCircuit;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.format.Choices;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences of the messages. */
final class MessageWording {
    private static final int CIRCUITS_NAMED = 5;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM HH:mm:ss 'UTC'", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private MessageWording() {}

    static String opened(String dependency, List<NotifiedCircuit> circuits) {
        return list(headline(dependency, circuits, "opened"), circuits, circuit -> "open " + trip(circuit));
    }

    static String wouldOpen(String dependency, List<NotifiedCircuit> circuits) {
        return list(
                headline(dependency, circuits, "would have opened")
                        + " No call is rejected, since the breakers only observe.",
                circuits,
                circuit -> "would be open " + trip(circuit));
    }

    /** The circuits that are known say what became of the breakers. */
    static String failing(String dependency, List<NotifiedCircuit> circuits, List<CircuitInstances> known) {
        return list(
                headline(dependency, circuits, circuits.size() == 1 ? "keeps failing" : "keep failing"),
                circuits,
                circuit -> "%d of %d calls have failed since %s%s"
                        .formatted(
                                circuit.failures(),
                                circuit.calls(),
                                TIME.format(circuit.since()),
                                known.stream()
                                        .filter(one -> one.name()
                                                .equals(new CircuitName(circuit.service(), circuit.endpoint())))
                                        .findFirst()
                                        .map(MessageWording::breakerOf)
                                        .orElse("")));
    }

    static String recovered(String dependency, List<NotifiedCircuit> circuits) {
        return list(
                headline(dependency, circuits, "recovered"),
                circuits,
                circuit -> (circuit.failures() != null
                                ? "had been failing since "
                                : circuit.observeOnly() == null ? "had opened at " : "would have opened at ")
                        + TIME.format(circuit.since()));
    }

    /** All that is wrong now, first what has opened. */
    static String incident(String dependency, List<NotifiedCircuit> circuits, List<CircuitInstances> known) {
        List<NotifiedCircuit> opened =
                circuits.stream().filter(circuit -> circuit.failures() == null).toList();
        List<NotifiedCircuit> failing =
                circuits.stream().filter(circuit -> circuit.failures() != null).toList();
        StringJoiner text = new StringJoiner("\n");
        if (!opened.isEmpty()) {
            text.add(opened(dependency, opened));
        }
        if (!failing.isEmpty()) {
            text.add(failing(dependency, failing, known));
        }
        return text.toString();
    }

    static String resolved(String dependency, List<NotifiedCircuit> circuits) {
        return circuits.isEmpty()
                ? "No reachable instance has the circuits to " + dependency
                        + " that were in trouble any more, so it is not known whether they recovered."
                : recovered(dependency, circuits);
    }

    /** The lines that follow a message about these circuits, if they have owners or runbooks. */
    static String owners(List<NotifiedCircuit> circuits) {
        return line("Owner", ", ", circuits, NotifiedCircuit::owner)
                + line("Runbook", " ", circuits, NotifiedCircuit::runbook);
    }

    static String requested(ChangeRequest request) {
        return "%s asks for approval of change request %d: %s."
                .formatted(request.author(), request.number(), request.summary());
    }

    static String started(OverrideOrder order) {
        String end = order.expiresAt() == null ? "with no expiry" : "until " + TIME.format(order.expiresAt());
        return "%s started a %s, %s: %s".formatted(order.author(), describe(order), end, order.reason());
    }

    static String ending(OverrideOrder order, Instant end) {
        return "The %s ends at %s, unless it is extended.".formatted(describe(order), TIME.format(end));
    }

    static String ended(OverrideOrder order, @Nullable String author) {
        return author == null
                ? "The " + describe(order) + " has expired."
                : author + " released the " + describe(order) + ".";
    }

    private static String line(
            String label,
            String separator,
            List<NotifiedCircuit> circuits,
            Function<NotifiedCircuit, @Nullable String> field) {
        List<String> values = circuits.stream()
                .flatMap(circuit -> Stream.ofNullable(field.apply(circuit)))
                .distinct()
                .limit(CIRCUITS_NAMED)
                .toList();
        return values.isEmpty() ? "" : "\n" + label + ": " + String.join(separator, values);
    }

    private static String trip(NotifiedCircuit circuit) {
        Evidence evidence = circuit.evidence();
        String why = evidence == null
                ? ""
                : "; of the last %d calls%s, %d failed and %d were slow"
                        .formatted(
                                evidence.calls(),
                                evidence.pool() == null ? "" : " of all its instances",
                                evidence.failures(),
                                evidence.slowCalls());
        return "on %d of %s%s".formatted(circuit.openInstances(), count(circuit.instances(), "instance"), why);
    }

    private static String breakerOf(CircuitInstances circuit) {
        if (circuit.instances().unknown() == circuit.instances().total()) {
            return "";
        }
        if (circuit.policies().isEmpty()) {
            return ", and it has no breaker";
        }
        return circuit.instances().forcedClosed() > 0
                ? ", and it is forced closed"
                : ", and its breaker (policy " + circuit.policies().get(0).name() + ") "
                        + (circuit.observeOnly() ? "only observes" : "has not opened");
    }

    private static String describe(OverrideOrder order) {
        String share = order.percent() == null
                ? ""
                : BigDecimal.valueOf(order.percent()).stripTrailingZeros().toPlainString() + "% ";
        String callers = (order.instance() == null ? "" : "instance " + order.instance() + " of ")
                + Objects.requireNonNullElse(order.service(), "all services");
        return share + Choices.word(order.action()) + " override on " + order.endpoint() + " for " + callers;
    }

    private static String headline(String dependency, List<NotifiedCircuit> circuits, String verb) {
        return count(circuits.size(), "circuit") + " to " + dependency + " " + verb + ".";
    }

    private static String list(
            String headline, List<NotifiedCircuit> circuits, Function<NotifiedCircuit, String> detail) {
        StringJoiner text = new StringJoiner("\n").add(headline);
        circuits.stream()
                .limit(CIRCUITS_NAMED)
                .forEach(circuit ->
                        text.add(circuit.service() + " → " + circuit.endpoint() + ": " + detail.apply(circuit) + "."));
        if (circuits.size() > CIRCUITS_NAMED) {
            text.add("And " + (circuits.size() - CIRCUITS_NAMED) + " more.");
        }
        return text.toString();
    }

    private static String count(int amount, String noun) {
        return amount + " " + noun + (amount == 1 ? "" : "s");
    }
}
