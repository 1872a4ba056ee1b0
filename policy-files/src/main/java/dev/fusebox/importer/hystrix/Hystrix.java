package dev.fusebox.importer.hystrix;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Spelling;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.SectionFields;
import dev.fusebox.internal.policy.TimeoutFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Makes a policy of each command, and one for {@code *} of the defaults. */
public final class Hystrix {
    private final KeyGroup commands = KeyGroup.commands();
    private final KeyGroup pools = KeyGroup.pools();
    private final Notes notes;

    private Hystrix(Notes notes) {
        this.notes = notes;
    }

    public static boolean owns(Setting setting) {
        return setting.key().startsWith("hystrix.");
    }

    /**
     * Reads the keys that are its own.
     *
     * @param settings the weakest first
     * @param isFree whether an endpoint has no policy yet
     */
    public static List<Draft> read(List<Setting> settings, Predicate<String> isFree, Notes notes) {
        Hystrix hystrix = new Hystrix(notes);
        for (Setting setting : settings) {
            if (owns(setting) && !hystrix.commands.bind(setting) && !hystrix.pools.bind(setting)) {
                setting.leaveOut(whyNot(setting.key().split("\\.", -1)[1]));
            }
        }
        return hystrix.drafts(isFree);
    }

    private static String whyNot(String group) {
        if (group.equals("collapser")) {
            return "Fusebox does not collapse requests.";
        }
        return Spelling.nearest(group, List.of("command", "threadpool"))
                .map(nearest -> "Misspelt, so Hystrix ignores it too; did you mean " + nearest + "?")
                .orElse("It is a setting of neither a command nor a thread pool.");
    }

    private List<Draft> drafts(Predicate<String> isFree) {
        Set<String> names = new TreeSet<>(commands.names());
        if (pools.names().contains(KeyGroup.DEFAULT)) {
            names.add(KeyGroup.DEFAULT);
        }
        List<Draft> drafts = new ArrayList<>();
        for (String name : names) {
            Draft draft = new Draft(name.equals(KeyGroup.DEFAULT) ? Draft.EVERYTHING : name, "Hystrix");
            if (isFree.test(draft.endpoint())) {
                write(draft, name);
                drafts.add(draft);
            } else {
                commands.leaveOut(name, "Another library's settings became the policy of this name.");
            }
        }
        pools.names().stream()
                .filter(pool -> !pool.equals(KeyGroup.DEFAULT))
                .forEach(
                        pool -> pools.leaveOut(
                                pool,
                                "No command in the files is linked to this pool: code does that, by a group or pool key. Add threadPoolKeyOverride to its commands, and import again."));
        if (!drafts.isEmpty() && !names.contains(KeyGroup.DEFAULT)) {
            notes.add("Commands that the files do not name ran on Hystrix's built-in defaults, and get no policy.");
        }
        if (!drafts.isEmpty()) {
            notes.add("A value that a command set in code beat the default keys, and is not in the files.");
            notes.add(
                    "Hystrix judged its window every 500 ms, and Fusebox does after every call, so a breaker can open that much sooner.");
            notes.add(
                    "While a trial hung, Hystrix let another through after each sleep window. Fusebox waits until the trial ends or times out, for a minute if it has no timeout.");
            notes.add(
                    "Hystrix ran at most 10 of a command's fallbacks at once, by default. Fusebox has no such limit.");
            notes.add(SharedNotes.STATUSES);
            notes.add(SharedNotes.STREAMS);
        }
        return drafts;
    }

    private void write(Draft draft, String name) {
        breaker(draft, name);
        SourcedValue<String> strategy = commands.get(name, Property.STRATEGY);
        SourcedValue<Integer> permits = commands.get(name, Property.PERMITS);
        boolean queued = false;
        if (strategy.value().equals("SEMAPHORE")) {
            strategy.carry("It chose the bulkhead.");
            Command.bulkhead(draft, permits, SourcedValue.byDefault(0));
        } else {
            if (strategy.value().equals("THREAD")) {
                strategy.carry("It chose the bulkhead.");
            }
            strategy.leaveOut("A silent trap: Hystrix takes anything but SEMAPHORE, in capitals, for THREAD.");
            permits.leaveOut("Hystrix ignores it too, unless the strategy is SEMAPHORE.");
            queued = Pools.write(draft, pools, poolOf(name), notes);
        }
        timeout(draft, name, queued);
        interruption(draft, name, strategy);
    }

    private void breaker(Draft draft, String name) {
        DraftSection breaker = Command.breaker(
                draft,
                commands.get(name, Property.ERROR_PERCENT),
                commands.get(name, Property.VOLUME),
                commands.get(name, Property.SLEEP),
                commands.get(name, Property.WINDOW));
        breaker.put(SectionFields.ENABLED, commands.get(name, Property.BREAKER))
                .fixed(
                        BreakerFields.IGNORE_EXCEPTIONS,
                        List.of("com.netflix.hystrix.exception.HystrixBadRequestException"));
        SourcedValue<Boolean> closed = commands.get(name, Property.FORCE_CLOSED);
        if (closed.value()) {
            breaker.put(BreakerFields.OBSERVE_ONLY, closed);
        } else {
            closed.carry("It is off.");
        }
        SourcedValue<Boolean> open = commands.get(name, Property.FORCE_OPEN);
        if (open.value()) {
            open.leaveOut(
                    "In Fusebox that is an override. Until you run fusebox force-open with --ttl unlimited, calls go through.");
        } else {
            open.carry("It is off.");
        }
        notes.add(
                "A silent trap: in Hystrix a full pool or semaphore counts against the breaker. That is kept, as breaker.countBulkheadRejections.");
    }

    /** Hystrix's clock runs while a call is queued, as only the total timeout's does. */
    private void timeout(Draft draft, String name, boolean queued) {
        DraftSection timeout = draft.section(PolicyFields.TIMEOUT)
                .put(SectionFields.ENABLED, commands.get(name, Property.TIMEOUT_ENABLED));
        SourcedValue<Duration> limit = Command.millis(commands.get(name, Property.TIMEOUT));
        timeout.duration(TimeoutFields.PER_ATTEMPT, limit);
        if (queued) {
            timeout.duration(TimeoutFields.TOTAL, limit);
            notes.about(
                    draft.endpoint(),
                    "a call that runs out of time in the pool's queue is no failure for the breaker. It used to be.");
        }
    }

    private void interruption(Draft draft, String name, SourcedValue<String> strategy) {
        SourcedValue<Boolean> interrupt = commands.get(name, Property.INTERRUPT);
        boolean semaphore = strategy.value().equals("SEMAPHORE");
        if ((semaphore || !interrupt.value())
                && commands.get(name, Property.TIMEOUT_ENABLED).value()) {
            notes.about(
                    draft.endpoint(),
                    "Hystrix never interrupted its calls, and Fusebox's timeout does. To keep that from happening, use Guard.uninterruptible() or @Guarded(uninterruptible = true) in code.");
            if (semaphore) {
                strategy.approximate(
                        "It chose the bulkhead. Under a semaphore a timeout never interrupted the call, and now it does, unless code says uninterruptible.");
            }
        }
        if (semaphore) {
            interrupt.leaveOut("Hystrix ignores it too when the strategy is SEMAPHORE.");
        } else if (interrupt.value()) {
            interrupt.carry("A timeout interrupts the call.");
        } else {
            interrupt.leaveOut(
                    "In Fusebox code decides that, with Guard.uninterruptible() or @Guarded(uninterruptible = true).");
        }
    }

    private String poolOf(String name) {
        Optional<SourcedValue<String>> named = commands.own(name, Property.POOL);
        if (name.equals(KeyGroup.DEFAULT)) {
            named.ifPresent(given -> given.leaveOut("Hystrix ignores it too: it has no default form."));
            return name;
        }
        if (named.isPresent()) {
            named.get()
                    .approximate(
                            "The pool's limits became this command's own. To share them with other commands, give their prefix a bulkhead with shared: true.");
            return named.get().value();
        }
        if (pools.names().contains(name)) {
            notes.about(name, "it was given the pool of the same name. Check that code linked the two.");
            return name;
        }
        notes.about(
                name,
                "code chose its pool, by a group or pool key, and it may have shared that. It was given the default pool's limits, for itself alone.");
        return KeyGroup.DEFAULT;
    }
}
