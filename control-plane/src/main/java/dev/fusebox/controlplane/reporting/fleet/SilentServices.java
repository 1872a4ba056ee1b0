package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Texts;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.util.List;

/** A silent service stays in view until it returns or is dismissed. */
@ApplicationScoped
class SilentServices {
    private final Sql sql;
    private final Timeline timeline;
    private final Clock clock;

    SilentServices(Sql sql, Timeline timeline, Clock clock) {
        this.sql = sql;
        this.timeline = timeline;
        this.clock = clock;
    }

    List<SilentService> all() {
        return sql.query(
                SilentService.class,
                "select service, last_contact as \"lastContact\" from silent_service order by service");
    }

    /** Says goodbye on behalf of its instances. */
    @Transactional
    void dismiss(String service, Caller caller) {
        caller.checkMayActFor(service);
        if (sql.update(
                        "update agent set said_goodbye = true where service in (select service from silent_service where service = ?)",
                        service)
                == 0) {
            throw new ProblemException(
                    Status.NOT_FOUND,
                    "There is no silent service named " + Texts.quote(service) + "; it may have returned.",
                    "service");
        }
        timeline.record(NewEvent.housekeeping(
                EventType.SERVICE_DISMISSED,
                clock.instant(),
                service,
                new Details.OfHousekeeping(caller.name(), null)));
    }
}
