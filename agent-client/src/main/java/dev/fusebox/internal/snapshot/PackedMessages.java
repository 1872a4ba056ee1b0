package dev.fusebox.internal.snapshot;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.fusebox.protocol.cache.PackedServerMessage;
import dev.fusebox.protocol.cache.PackedSnapshot;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import java.io.UncheckedIOException;
import java.util.List;

/** Converts between messages and their packed views, without parsing or copying a policy. */
public final class PackedMessages {
    private PackedMessages() {}

    public static ServerMessage withoutPolicies(PackedServerMessage message) {
        PackedServerMessage.Builder rest = message.toBuilder();
        if (message.hasSnapshot()) {
            rest.setSnapshot(message.getSnapshot().toBuilder().clearPolicies());
        }
        return convert(rest.build(), ServerMessage.parser());
    }

    static Snapshot withoutPolicies(PackedSnapshot snapshot) {
        return convert(snapshot.toBuilder().clearPolicies().build(), Snapshot.parser());
    }

    static PackedSnapshot withPolicies(Snapshot rest, List<ByteString> policies) {
        return convert(rest, PackedSnapshot.parser()).toBuilder()
                .addAllPolicies(policies)
                .build();
    }

    private static <T> T convert(MessageLite message, Parser<T> view) {
        try {
            return view.parseFrom(message.toByteString());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
