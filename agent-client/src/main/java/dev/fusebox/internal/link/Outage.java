package dev.fusebox.internal.link;

import dev.fusebox.Backoff;
import dev.fusebox.PolicyOrigin;
import dev.fusebox.internal.retry.Delays;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** A run of streams that have failed: it logs why, and says when to try again. Used only on the link's thread. */
final class Outage {
    /** Each different cause is a warning once. */
    private static final int MAX_PROBLEMS_LOGGED = 20;

    private static final Delays RECONNECTS = new Delays(
            Backoff.EQUAL_JITTER,
            Duration.ofMillis(250).toNanos(),
            2,
            Duration.ofSeconds(15).toNanos(),
            0);

    private final Set<String> problemsLogged = new HashSet<>();
    private final System.Logger log;
    private int failures;

    Outage(System.Logger log) {
        this.log = log;
    }

    void streamEnded(String why, PolicyOrigin origin) {
        boolean news = problemsLogged.size() < MAX_PROBLEMS_LOGGED && problemsLogged.add(why);
        log.log(
                news ? Level.WARNING : Level.DEBUG,
                () -> "No link to the control plane at " + why + ". " + meanwhile(origin));
        failures++;
    }

    long nanosToNextTry(double random) {
        return RECONNECTS.before(failures, 0, random);
    }

    private static String meanwhile(PolicyOrigin origin) {
        return switch (origin) {
            case CONTROL_PLANE -> "Calls go on under the last policies.";
            case CACHE -> "Until it answers, calls run under the cached policies.";
            case DEFAULTS_FILE -> "There is no cache, so until it answers calls run under the defaults file.";
            case CODE -> "There is no cache, so until it answers calls run under the defaults from code only.";
            case NONE ->
                "There is no cache, so until it answers calls run with no policy, unprotected. To cover such a start,"
                        + " ship a file from fusebox export, and name it in FUSEBOX_DEFAULTS_FILE or defaultsFile.";
        };
    }
}
