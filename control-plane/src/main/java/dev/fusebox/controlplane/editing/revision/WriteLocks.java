package dev.fusebox.controlplane.editing.revision;

import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.ws.rs.core.Response.Status;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The two advisory locks of {@link Revisions}. Each is held until its transaction ends, and may be taken again meanwhile. */
@Singleton
class WriteLocks {
    /** "fusebox" in ASCII. */
    private static final long REVISIONS = 0x66757365626f78L;

    private static final long POLICIES = REVISIONS + 0x100;
    private static final int MAX_CONNECTIONS_FOR_POLICIES = 4;
    private static final int MAX_WAIT_SECONDS = 20;

    /** Each holds a worker thread, and an override needs one too. */
    private static final int MAX_WAITING = 64;

    /** The other writers of policies wait here, where they hold no connection that an override may need. */
    private final Semaphore policyWriters = new Semaphore(MAX_CONNECTIONS_FOR_POLICIES, true);

    private final Sql sql;
    private final TransactionSynchronizationRegistry transaction;

    WriteLocks(Sql sql, TransactionSynchronizationRegistry transaction) {
        this.sql = sql;
        this.transaction = transaction;
    }

    void lockRevisions() {
        lock(REVISIONS);
    }

    void lockPolicies() {
        if (transaction.getResource(policyWriters) == null) {
            awaitPermit();
            lock(POLICIES);
        }
    }

    private void lock(long key) {
        sql.rollBackIfAbandoned();
        sql.query(Object.class, "select 1 from pg_advisory_xact_lock(" + key + ")");
    }

    private void awaitPermit() {
        if (policyWriters.getQueueLength() >= MAX_WAITING || !tryAcquire()) {
            throw new ProblemException(
                    Status.SERVICE_UNAVAILABLE, "Other changes to policies are still being saved; try again shortly.");
        }
        try {
            transaction.registerInterposedSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {}

                @Override
                public void afterCompletion(int status) {
                    policyWriters.release();
                }
            });
        } catch (IllegalStateException timedOut) {
            policyWriters.release();
            throw timedOut;
        }
        transaction.putResource(policyWriters, true);
    }

    private boolean tryAcquire() {
        try {
            return policyWriters.tryAcquire(MAX_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
