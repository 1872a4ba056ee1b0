package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.reporting.fleet.ReceivedMessage;
import dev.fusebox.protocol.v1.AgentMessage.KindCase;
import java.util.ArrayList;
import java.util.List;

/** What an agent has said about its circuits while it waits to be admitted, unread and in order. */
final class HeldMessages {
    /** Leases, heartbeats and an uploaded snapshot do not depend on these, and so do not wait. */
    private static final List<KindCase> KINDS = List.of(
            KindCase.STATES, KindCase.REPORT, KindCase.APPLIED, KindCase.TRANSITIONS, KindCase.EXCEPTION_CLASSES);

    private static final int OVERHEAD_BYTES = 100;

    private final List<ReceivedMessage> messages = new ArrayList<>();
    private long heapBytes;

    static boolean waits(ReceivedMessage message) {
        return KINDS.contains(message.kind());
    }

    /** Returns the heap that it takes. */
    long add(ReceivedMessage message) {
        long bytes = (long) message.bytes().size() + OVERHEAD_BYTES;
        messages.add(message);
        heapBytes += bytes;
        return bytes;
    }

    List<ReceivedMessage> messages() {
        return messages;
    }

    long heapBytes() {
        return heapBytes;
    }
}
