package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.InvalidFieldException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that follow a change until the instances run it. */
final class WaitOptions {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final int MOST_NAMED = 20;

    /** How far a change has got. It is settled when more waiting would change nothing. */
    record Progress(String sentence, boolean settled, boolean complete, List<String> laggards) {}

    interface Gauge {
        Progress read() throws InterruptedException;
    }

    static final class Patience implements CommandLine.ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return Durations.POSITIVE.read("it", text);
            } catch (InvalidFieldException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        }
    }

    @Option(
            names = "--wait",
            description = "Wait until every connected instance runs the change, and name those that do not.")
    boolean wanted;

    @Option(
            names = "--wait-timeout",
            paramLabel = "DURATION",
            converter = Patience.class,
            description = "The longest to wait: 60s by default. It implies --wait.")
    @Nullable
    Duration timeout;

    boolean isWanted() {
        return wanted || timeout != null;
    }

    /** The answer is that to a change, and has its revision. */
    Exit forChange(JsonNode answer, RemoteAction command) throws InterruptedException {
        Route rollouts =
                new Route("rollouts").with("revision", answer.path("revision").asLong());
        return until(() -> progress(command.api().get(rollouts).at("/items/0")), command);
    }

    /** With no change to follow, as when a pipeline runs again, an earlier one may still be on its way. */
    Exit forAll(@Nullable String service, RemoteAction command) throws InterruptedException {
        Route agents = new Route("agents").with("service", service);
        return until(
                () -> {
                    List<JsonNode> behind =
                            new ArrayList<>(command.api().list(agents.with("status", "pending"), MOST_NAMED));
                    boolean settled = behind.isEmpty();
                    behind.addAll(command.api().list(agents.with("status", "refused"), MOST_NAMED));
                    behind.addAll(command.api().list(agents.with("status", "diverged"), MOST_NAMED));
                    return new Progress(
                            behind.isEmpty()
                                    ? "Every connected instance is in sync."
                                    : "Some instances are not in sync.",
                            settled,
                            behind.isEmpty(),
                            behind.stream().map(WaitOptions::laggard).toList());
                },
                command);
    }

    Exit until(Gauge gauge, Action command) throws InterruptedException {
        if (!isWanted()) {
            return Exit.OK;
        }
        long start = System.nanoTime();
        long patience =
                Objects.requireNonNullElse(timeout, Duration.ofMinutes(1)).toNanos();
        String said = "";
        while (true) {
            Progress progress = read(gauge);
            if (!progress.sentence().equals(said)) {
                said = progress.sentence();
                command.say(said);
            }
            if (progress.settled() || System.nanoTime() - start > patience) {
                progress.laggards().forEach(laggard -> command.say("  " + laggard));
                return progress.complete() ? Exit.OK : Exit.NOT_APPLIED;
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    /** The change is saved, so a control plane that restarts meanwhile is only a reason to go on waiting. */
    private static Progress read(Gauge gauge) throws InterruptedException {
        try {
            return gauge.read();
        } catch (CliException e) {
            if (e.exit != Exit.UNAVAILABLE) {
                throw e;
            }
            return new Progress(String.valueOf(e.getMessage()), false, false, List.of());
        }
    }

    private static String laggard(JsonNode one) {
        return one.path("service").asText() + " on " + one.path("instance").asText() + ": "
                + one.path("status").asText()
                + (one.has("reason") ? ", " + one.path("reason").asText() : "");
    }

    private static Progress progress(JsonNode rollout) {
        int applied = rollout.path("applied").asInt();
        int total = rollout.path("total").asInt();
        List<String> laggards = new ArrayList<>();
        for (JsonNode one : rollout.path("waiting")) {
            laggards.add(laggard(one));
        }
        if (total - applied > laggards.size()) {
            laggards.add("and " + (total - applied - laggards.size()) + " more; see fusebox agents");
        }
        rollout.path("silentServices")
                .forEach(service -> laggards.add(service.asText() + ": silent, and may be running with no link"));
        return new Progress(
                total == 0
                        ? "No running instance is concerned."
                        : "Applied on " + applied + " of " + Action.count(total, "instance.", "instances."),
                rollout.path("pending").asInt() == 0,
                applied + rollout.path("unreachable").asInt() == total,
                laggards);
    }
}
