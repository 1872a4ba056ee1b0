package dev.fusebox.proof;

import java.util.Collection;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.Statistics;

/** What the property tests share. */
abstract class PropertyFixture {
    private static final double RAREST_PERCENT = 10;

    private final Logger log = Logger.getLogger("dev.fusebox");
    private final Level usualLevel = log.getLevel();

    /** The engine logs every edit, and there are thousands. */
    @BeforeProperty
    void quietenTheLog() {
        log.setLevel(Level.WARNING);
    }

    @AfterProperty
    void restoreTheLog() {
        log.setLevel(usualLevel);
    }

    /** Fails the property, once it has run, unless each wanted thing was reached by a fair share of the sequences. */
    static void mustOftenReach(List<?> wanted, Collection<?> reached) {
        for (Object thing : wanted) {
            Statistics.label("reached " + thing)
                    .collect(reached.contains(thing))
                    .coverage(checker -> checker.check(true).percentage(percent -> percent >= RAREST_PERCENT));
        }
    }
}
