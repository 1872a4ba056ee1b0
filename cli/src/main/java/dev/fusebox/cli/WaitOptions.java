package dev.fusebox.cli;

import dev.fusebox.cli.reply.Agent;
import dev.fusebox.cli.reply.FleetSummary;
import dev.fusebox.cli.reply.Rollout;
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
    private static final Rollout NOTHING_TO_FOLLOW = new Rollout(0, 0, 0, 0, List.of(), List.of());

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

    Exit forChange(long revision, RemoteAction command) throws InterruptedException {
        Route rollouts = new Route("rollouts").with("revision", revision);
        return until(
                () -> progress(Reply.values(command.api().list(rollouts, Rollout.class)).stream()
                        .findFirst()
                        .orElse(NOTHING_TO_FOLLOW)),
                command);
    }

    /** With no change to follow, as when a pipeline runs again, an earlier one may still be on its way. */
    Exit forAll(@Nullable String service, RemoteAction command) throws InterruptedException {
        Route agents = new Route("agents").with("service", service);
        return until(
                () -> {
                    List<Agent> behind = new ArrayList<>(withStatus("pending", agents, command));
                    boolean settled = behind.isEmpty();
                    behind.addAll(withStatus("refused", agents, command));
                    behind.addAll(withStatus("diverged", agents, command));
                    if (command.api()
                                    .get(new Route("fleet"), FleetSummary.class)
                                    .value()
                                    .instances()
                                    .getOrDefault("partial", 0)
                            > 0) {
                        behind.addAll(withStatus("partial", agents, command));
                    }
                    return new Progress(
                            behind.isEmpty()
                                    ? "Every connected instance is in sync."
                                    : "Some instances are not in sync.",
                            settled,
                            behind.isEmpty(),
                            behind.stream()
                                    .map(agent -> laggard(new Rollout.Laggard(
                                            agent.service(),
                                            agent.instance(),
                                            agent.status(),
                                            AgentsCommand.notRunning(agent))))
                                    .toList());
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

    private static List<Agent> withStatus(String status, Route agents, RemoteAction command)
            throws InterruptedException {
        return Reply.values(command.api().list(agents.with("status", status), Agent.class, MOST_NAMED));
    }

    private static String laggard(Rollout.Laggard one) {
        return one.service() + " on " + one.instance() + ": " + one.status()
                + (one.reason() == null ? "" : ", " + one.reason());
    }

    private static Progress progress(Rollout rollout) {
        List<String> laggards = new ArrayList<>(
                rollout.waiting().stream().map(WaitOptions::laggard).toList());
        int unnamed = rollout.total() - rollout.applied() - laggards.size();
        if (unnamed > 0) {
            laggards.add("and " + unnamed + " more; see fusebox agents");
        }
        rollout.silentServices()
                .forEach(service -> laggards.add(service + ": silent, and may be running with no link"));
        return new Progress(
                rollout.total() == 0
                        ? "No running instance is concerned."
                        : "Applied on " + rollout.applied() + " of "
                                + Action.count(rollout.total(), "instance.", "instances."),
                rollout.pending() == 0,
                rollout.applied() + rollout.unreachable() == rollout.total(),
                laggards);
    }
}
