package dev.fusebox.internal.snapshot;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.internal.policy.PolicyEntry;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A valid policy, kept as the bytes of its message. It is parsed again when an endpoint matches it, and stays so only while
 * some endpoint runs under it. Thread-safe: a race costs one more parse.
 */
public final class PackedPolicy implements PolicyEntry {
    /** The control plane's versions count from 1. */
    private static final long FROM_FILE = 0;

    private final String name;
    private final String endpoint;
    private final ByteString bytes;
    private volatile @Nullable WeakReference<VersionedPolicy> loaded;

    private PackedPolicy(String name, String endpoint, ByteString bytes) {
        this.name = name;
        this.endpoint = endpoint;
        this.bytes = bytes;
    }

    /** One of the defaults file's. */
    public static PackedPolicy fromFile(dev.fusebox.Policy policy) {
        Policy message = PolicyMessages.toMessage(new VersionedPolicy(policy, FROM_FILE));
        return new PackedPolicy(policy.name(), policy.endpoint(), message.toByteString());
    }

    /** Throws an {@link IllegalArgumentException} that names the field, unless all of the message is understood. */
    static PackedPolicy validate(Policy message, ByteString bytes) {
        return new PackedPolicy(
                message.getName(), PolicyMessages.fromMessage(message).endpoint(), bytes);
    }

    static Policy parse(ByteString bytes) {
        try {
            return Policy.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The policy's message is damaged: " + e.getMessage(), e);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String endpoint() {
        return endpoint;
    }

    @Override
    public VersionedPolicy load() {
        WeakReference<VersionedPolicy> reference = loaded;
        VersionedPolicy policy = reference == null ? null : reference.get();
        if (policy == null) {
            VersionedPolicy parsed = PolicyMessages.fromMessage(parse(bytes));
            policy = new VersionedPolicy(parsed.policy(), parsed.version(), parsed.version() == FROM_FILE);
            loaded = new WeakReference<>(policy);
        }
        return policy;
    }

    ByteString bytes() {
        return bytes;
    }
}
