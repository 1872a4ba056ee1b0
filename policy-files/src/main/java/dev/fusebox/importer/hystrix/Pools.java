package dev.fusebox.importer.hystrix;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SourcedValue;

/** A thread pool as a bulkhead. */
final class Pools {
    private Pools() {}

    /** Says whether calls can be queued. */
    static boolean write(Draft draft, KeyGroup pools, String name, Notes notes) {
        SourcedValue<Integer> core = pools.get(name, Property.CORE);
        SourcedValue<Integer> maximum = pools.get(name, Property.MAXIMUM);
        SourcedValue<Boolean> diverge = pools.get(name, Property.DIVERGE);
        SourcedValue<Integer> capacity = pools.get(name, Property.QUEUE);
        SourcedValue<Integer> threshold = pools.get(name, Property.QUEUE_THRESHOLD);

        boolean queues = capacity.value() > 0;
        // A pool grows only when its queue is full, and Hystrix rejects a call at the threshold before it offers it.
        boolean fills = !queues || threshold.value() > capacity.value();
        boolean grows = diverge.value() && maximum.value() > core.value() && fills;
        SourcedValue<Integer> queue = !queues ? capacity.as(0) : fills ? capacity : threshold;
        Command.bulkhead(draft, grows ? maximum : core, queue);

        diverge.carry("It decided whether maximumSize counts.");
        if (grows && queues) {
            core.approximate(
                    "The pool grew past this only once its queue was full. Fusebox uses all of maximumSize before it queues a call.");
            notes.about(
                    draft.endpoint(),
                    "the pool grew only once its queue was full. Fusebox uses all its threads before it queues a call.");
        } else if (grows) {
            core.carry("With no queue, it makes no difference beside maximumSize.");
        } else {
            maximum.leaveOut(
                    "A silent trap: the pool never grew past coreSize. That takes allowMaximumSizeToDivergeFromCoreSize, a larger maximum, and a queue that can fill.");
        }
        if (!queues) {
            threshold.leaveOut("A silent trap: Hystrix ignores it too, unless maxQueueSize is above 0.");
        } else if (fills) {
            threshold.carry("It is above maxQueueSize, which is the limit.");
        } else {
            capacity.carry(
                    "It turned the queue on. A silent trap: calls were rejected at queueSizeRejectionThreshold, which is 5 by default, so that is the queue's size.");
        }
        notes.about(draft.endpoint(), SharedNotes.POOL_THREADS);
        return queue.value() > 0;
    }
}
