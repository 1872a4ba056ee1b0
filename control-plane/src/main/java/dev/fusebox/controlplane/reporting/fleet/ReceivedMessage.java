package dev.fusebox.controlplane.reporting.fleet;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.AgentMessage.KindCase;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;

/**
 * An agent's message as it came off the wire, which takes a small part of the heap that the parsed one would.
 *
 * @param arrived what the ages in it count back from, however long it waits to be read
 */
public record ReceivedMessage(ByteString bytes, Instant arrived) {
    /** By its first field, without parsing the rest. It is not set if that field is unknown or unreadable. */
    public KindCase kind() {
        try {
            int field = WireFormat.getTagFieldNumber(bytes.newCodedInput().readTag());
            return Objects.requireNonNullElse(KindCase.forNumber(field), KindCase.KIND_NOT_SET);
        } catch (IOException e) {
            return KindCase.KIND_NOT_SET;
        }
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are no such message. */
    public AgentMessage parse() {
        try {
            return AgentMessage.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The message cannot be read: " + e.getMessage(), e);
        }
    }
}
