package dev.fusebox.jdbc;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.spi.AdapterGuard;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Makes a guarded call that throws what JDBC's callers expect. No state is of class 08, for which pools evict a connection. */
final class SqlCalls {
    private static final String INSUFFICIENT_RESOURCES = "53000";
    private static final String SYSTEM_ERROR = "58000";
    private static final String TIMEOUT_EXPIRED = "HYT00";
    private static final String CANCELLED = "HY008";

    private SqlCalls() {}

    static <T extends @Nullable Object> T run(Guard guard, AdapterGuard.Work<T, SQLException> work)
            throws SQLException {
        try {
            return AdapterGuard.of(guard).run(work, null);
        } catch (CallRejectedException e) {
            throw new SQLTransientConnectionException(e.getMessage(), INSUFFICIENT_RESOURCES, e);
        } catch (CallTimeoutException e) {
            throw new SQLTimeoutException(e.getMessage(), TIMEOUT_EXPIRED, e);
        } catch (CancellationException e) {
            throw e.getCause() instanceof SQLException own ? own : new SQLException(e.getMessage(), CANCELLED, e);
        }
    }

    /** What a drill's failure is thrown as. The connection is sound, so it has no state either that would evict it. */
    static SQLException brokenConnection(InjectedFailureException injected) {
        return new SQLTransientConnectionException(injected.getMessage(), SYSTEM_ERROR, injected);
    }
}
