package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what the instances have said of the exception classes in their policies. */
@Singleton
public class ClassReports {
    /** So many instances of a service have said the same, or nothing if the classes are null. */
    public record Cohort(
            String service, int instances, @Nullable LoadableClasses classes) {}

    private final Sql sql;

    ClassReports(Sql sql) {
        this.sql = sql;
    }

    public List<Cohort> all() {
        return sql.query(Cohort.class, """
                select agent.service, count(*) as instances, agent.exception_classes as classes
                from agent join agent_presence using (start_id) where not departed
                group by agent.service, agent.exception_classes
                """);
    }
}
