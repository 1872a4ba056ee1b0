package dev.fusebox.controlplane.platform.store;

import io.agroal.api.AgroalDataSource;
import io.quarkus.arc.ClientProxy;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.lang.reflect.Field;

/**
 * Makes a wait for a pooled connection end at its timeout. Agroal waits in {@code LinkedTransferQueue.poll}, which on older Javas
 * can miss its timeout when another waiter leaves just then (JDK-8301341). The thread then spins until a connection comes, so
 * in an outage it takes a whole core and its request gets no answer.
 *
 * <p>Agroal has no setting for its queue, so this replaces a private field. The watch's pool has one user, and needs no fix.
 */
@Singleton
class PoolTimeoutFix {
    private static final int FIRST_FIXED_JAVA = 22;

    /** Before any job or request can wait. A Java without the bug is left alone. */
    void install(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent start, AgroalDataSource database)
            throws ReflectiveOperationException {
        if (Runtime.version().feature() < FIRST_FIXED_JAVA) {
            AgroalDataSource source = ClientProxy.unwrap(database);
            Object pool = field(source, "connectionPool").get(source);
            field(pool, "handlerTransferQueue").set(pool, new PoolWaitQueue<>());
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
