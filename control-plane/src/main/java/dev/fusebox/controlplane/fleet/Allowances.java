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
        private final TokenBucket bytes = new TokenBucket(2.0 * Wire.MAX_MESSAGE_BYTES, 1 << 20, System::nanoTime);
        private final TransitionAllowance transitions;

        Allowance(TransitionAllowance transitions) {
            this.transitions = transitions;
        }

        void spendOn(AgentMessage message) {
            if (!bytes.take(message.getSerializedSize() + MESSAGE_BYTES, 0)) {
                throw new OverLimitException("The agent sent more than 1 MB or 250 messages a second");
            }
        }

        TransitionAllowance transitions() {
            return transitions;
        }
    }

    private final TransitionAllowance.Noises noises = new TransitionAllowance.Noises();
    private final LoadingCache<Name, Allowance> byName = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(10))
            .maximumSize(100_000)
            .build(name -> new Allowance(new TransitionAllowance(noises, System::nanoTime)));

    Allowance of(AgentIdentity agent) {
        return byName.get(new Name(agent.service(), agent.instance()));
    }
}
