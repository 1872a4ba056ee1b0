package dev.fusebox;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.snapshot.DiskCache;
import dev.fusebox.internal.snapshot.Snapshots;
import dev.fusebox.internal.time.ControlledEnvironment;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.SystemEnvironment;
import dev.fusebox.protocol.PolicyMessages;
import java.nio.file.Path;
import java.time.Clock;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotOrderTest {
    @Test
    void aNewOverrideIsInForceBeforeThePoliciesAreReadAndAReleaseOnlyAfterThem(@TempDir Path directory) {
        Environment environment =
                new ControlledEnvironment(new ManualTime(), new SystemEnvironment(new DaemonThreads()));
        Engine engine = new Engine("checkout", "checkout-1", environment, EndpointObserver.NONE);
        DiskCache cache = new DiskCache(directory, "checkout", List.of("server"), new DaemonThreads(), engine.log());
        Snapshots snapshots =
                new Snapshots(engine, List.of(), (policy, audience) -> true, cache, environment, Clock.systemUTC());
        List<Guard> guards = List.of(engine.guard("released/call"), engine.guard("stopped/call"));
        List<CircuitState> whileReading = new ArrayList<>();
        List<ByteString> policies = new AbstractList<>() {
            @Override
            public ByteString get(int index) {
                guards.forEach(guard -> whileReading.add(guard.state()));
                return PolicyMessages.toMessage(new VersionedPolicy(AgentFixture.HAIR_TRIGGER, 1))
                        .toByteString();
            }

            @Override
            public int size() {
                return 1;
            }
        };
        snapshots.apply(
                FakeControlPlane.snapshot(1)
                        .addOverrides(FakeControlPlane.forceOpen("released/*").setId("first"))
                        .build(),
                List.of(),
                0);

        snapshots.apply(
                FakeControlPlane.snapshot(2)
                        .addOverrides(FakeControlPlane.forceOpen("stopped/*").setId("second"))
                        .build(),
                policies,
                0);
        cache.close();

        assertThat(whileReading).containsExactly(OPEN, OPEN);
        assertThat(guards).extracting(Guard::state).containsExactly(CLOSED, OPEN);
    }
}
