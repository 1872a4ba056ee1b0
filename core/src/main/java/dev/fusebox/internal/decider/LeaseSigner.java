package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.ShareLease;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A new decider holds turns back on the word of one lease, so it must know that no agent has made that up. Not thread-safe. */
final class LeaseSigner {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    LeaseSigner(byte[] key) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    ShareLease sign(Instance holder, ShareLease lease) {
        return lease.signed(signatureOf(holder, lease));
    }

    boolean isGenuine(Instance holder, ShareLease lease) {
        return lease.handover().signature() == signatureOf(holder, lease);
    }

    /** The deciders of all releases must agree on these bytes. No name holds a line break. */
    private long signatureOf(Instance holder, ShareLease lease) {
        String names = String.join(
                "\n", holder.id(), lease.limit().policy(), lease.limit().endpoint(), "");
        mac.update(names.getBytes(StandardCharsets.UTF_8));
        ShareLease.Handover handover = lease.handover();
        add(lease.share(), lease.fallback(), handover.instances(), handover.held());
        handover.departed().steps().forEach(step -> add(step.turns(), step.lasts()));
        return ByteBuffer.wrap(mac.doFinal()).getLong();
    }

    private void add(long... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Long.BYTES);
        bytes.asLongBuffer().put(numbers);
        mac.update(bytes);
    }
}
