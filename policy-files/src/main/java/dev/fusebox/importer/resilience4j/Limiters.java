package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.BulkheadFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.TimeoutFields;
import java.time.Duration;

/** The {@code bulkhead} and {@code timeout} sections of an instance. */
final class Limiters {
    private Limiters() {}

    static void semaphore(Instance instance) {
        Block values = instance.values(Resilience4jModule.BULKHEAD);
        DraftSection bulkhead = instance.draft().section(PolicyFields.BULKHEAD);
        bulkhead.number(BulkheadFields.MAX_CONCURRENT, values.get(Keys.CONCURRENT_CALLS));
        Duration wait = bulkhead.duration(
                BulkheadFields.MAX_WAIT, values.get(Keys.PERMIT_WAIT), Duration.ZERO, Durations.LONGEST);
        // Any number of callers may wait for a semaphore.
        bulkhead.fixed(BulkheadFields.MAX_QUEUE, wait.isZero() ? 0 : Integer.MAX_VALUE)
                .fixed(BulkheadFields.SHARED, false);
        if (instance.has(Resilience4jModule.POOL)) {
            instance.values(Resilience4jModule.POOL)
                    .leaveOut(
                            "A policy has one bulkhead, and the semaphore of the same name, which @Bulkhead takes by default, became it.");
        }
    }

    static void pool(Instance instance) {
        Block values = instance.values(Resilience4jModule.POOL);
        SourcedValue<Integer> core = values.get(Keys.CORE_THREADS);
        SourcedValue<Integer> most = values.get(Keys.MAX_THREADS);
        SourcedValue<Integer> queue = values.get(Keys.QUEUE);
        if (core.isSet() && most.isSet() && core.value() > most.value()) {
            throw most.invalid(
                    "must be at least coreThreadPoolSize, " + core.value() + "; Resilience4j would not start either");
        }
        int threads = most.isSet() ? most.value() : Math.max(most.value(), core.value());
        DraftSection bulkhead = instance.draft().section(PolicyFields.BULKHEAD);
        bulkhead.number(BulkheadFields.MAX_CONCURRENT, most.as(threads));
        bulkhead.number(BulkheadFields.MAX_QUEUE, queue);
        bulkhead.fixed(
                        BulkheadFields.MAX_WAIT,
                        Durations.format(queue.value() == 0 ? Duration.ZERO : Durations.LONGEST))
                .fixed(BulkheadFields.SHARED, false);
        if (queue.value() > 0 && instance.has(Resilience4jModule.TIME_LIMITER)) {
            limitTheWait(instance, bulkhead);
        }
        if (core.value() < threads && queue.value() > 0) {
            core.approximate(
                    "The pool grew past this only once its queue was full. Fusebox uses all of maxThreadPoolSize before it queues a call.");
            instance.note(
                    "the pool grew only once its queue was full. Fusebox uses all its threads before it queues a call.");
        } else {
            core.carry("It makes no difference beside the maximum.");
        }
        if (!most.isSet()) {
            instance.note("the pool's size was the machine's number of processors, which was taken to be "
                    + Keys.PROCESSORS + "; check bulkhead.maxConcurrent.");
        }
        instance.note(SharedNotes.POOL_THREADS);
    }

    /** A time limiter's clock ran while a call was in the pool's queue. Of Fusebox's timeouts, only the total's does. */
    private static void limitTheWait(Instance instance, DraftSection bulkhead) {
        SourcedValue<Duration> limit =
                instance.values(Resilience4jModule.TIME_LIMITER).get(Keys.TIMEOUT);
        if (instance.has(Resilience4jModule.RETRY)
                && !instance.nesting().isOutside(Resilience4jModule.TIME_LIMITER, Resilience4jModule.RETRY)) {
            bulkhead.duration(BulkheadFields.MAX_WAIT, limit);
            instance.note(
                    "the time limit covered the wait in the pool's queue and the attempt together. Now each of the two may take that long.");
        } else {
            instance.draft().section(PolicyFields.TIMEOUT).duration(TimeoutFields.TOTAL, limit);
            instance.note(
                    "a call that runs out of time in the pool's queue is no failure for the breaker. It used to be.");
        }
    }

    static void timeout(Instance instance) {
        Block values = instance.values(Resilience4jModule.TIME_LIMITER);
        boolean aroundAll = instance.nesting().isOutside(Resilience4jModule.TIME_LIMITER, Resilience4jModule.RETRY);
        instance.draft()
                .section(PolicyFields.TIMEOUT)
                .duration(aroundAll ? TimeoutFields.TOTAL : TimeoutFields.PER_ATTEMPT, values.get(Keys.TIMEOUT));
        SourcedValue<Boolean> cancel = values.get(Keys.CANCEL);
        if (cancel.value()) {
            cancel.carry("A timeout interrupts or cancels the call.");
        } else {
            cancel.leaveOut(
                    "In Fusebox code decides that, with Guard.uninterruptible() or @Guarded(uninterruptible = true).");
        }
        instance.notes()
                .add(
                        "A time limiter applied only to futures and reactive types. A timeout also ends a plain call, and one on a pool's thread, by interrupting it, unless code says uninterruptible.");
    }
}
