package dev.fusebox.controlplane.fleet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * How much each instance may send, so that a broken one neither starves the rest nor fills the database. They go by name,
 * so that reconnecting or restarting earns nothing.
 */
@Singleton
class Allowances {
    /** Every message costs this much besides its bytes, which allows 250 a second. */
    private static final int MESSAGE_BYTES = 4096;

    private record Name(String service, String instance) {}

    static final class Allowance {
        private final Bucket bytes = new Bucket(2.0 * Wire.MAX_MESSAGE_BYTES, 1 << 20);
        private final Bucket transitions = new Bucket(4000, 5);

        void spendOn(AgentMessage message) {
            if (!bytes.take(message.getSerializedSize() + MESSAGE_BYTES)) {
                throw new OverLimitException("The agent sent more than 1 MB or 250 messages a second");
            }
        }

        boolean allowsTransition() {
            return transitions.take(1);
        }
    }

    private final LoadingCache<Name, Allowance> byName = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(10))
            .maximumSize(100_000)
            .build(name -> new Allowance());

    Allowance of(AgentIdentity agent) {
        return byName.get(new Name(agent.service(), agent.instance()));
    }

    private static final class Bucket {
        private final double capacity;
        private final double perSecond;
        private double level;
        private long filled = System.nanoTime();

        Bucket(double capacity, double perSecond) {
            this.capacity = capacity;
            this.perSecond = perSecond;
            level = capacity;
        }

        synchronized boolean take(double amount) {
            long now = System.nanoTime();
            level = Math.min(capacity, level + (now - filled) / 1e9 * perSecond);
            filled = now;
            if (level < amount) {
                return false;
            }
            level -= amount;
            return true;
        }
    }
}
