package dev.fusebox.controlplane.reporting.fleet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fusebox.controlplane.platform.store.TokenBucket;
import dev.fusebox.protocol.Wire;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * How much each instance may send, so that a broken one neither starves the rest nor fills the database. They go by name,
 * so that reconnecting or restarting earns nothing.
 */
@Singleton
class InstanceQuotas {
    /** Every message costs this much besides its bytes, which allows 250 a second. */
    private static final int MESSAGE_BYTES = 4096;

    private record Name(String service, String instance) {}

    static final class Quota {
        private final TokenBucket bytes = new TokenBucket(2.0 * Wire.MAX_MESSAGE_BYTES, 1 << 20, System::nanoTime);
        private final TransitionQuota transitions;

        Quota(TransitionQuota transitions) {
            this.transitions = transitions;
        }

        void spendOn(int messageBytes) {
            if (!bytes.take(messageBytes + MESSAGE_BYTES, 0)) {
                throw new OverLimitException("The agent sent more than 1 MB or 250 messages a second");
            }
        }

        TransitionQuota transitions() {
            return transitions;
        }
    }

    private final TransitionQuota.Noises noises = new TransitionQuota.Noises();
    private final LoadingCache<Name, Quota> byName = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(10))
            .maximumSize(100_000)
            .build(name -> new Quota(new TransitionQuota(noises, System::nanoTime)));

    Quota of(AgentIdentity agent) {
        return byName.get(new Name(agent.service(), agent.instance()));
    }
}
