package dev.fusebox;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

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
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockTest {
    private final ManualTime time = new ManualTime();
    private Instant wall = Instant.parse("2026-01-01T00:00:00Z");

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aJumpOfAnHourMovesNeitherACoolDownNorAnExpiry(int hours, @TempDir Path directory) {
        Environment environment = new ControlledEnvironment(time, new SystemEnvironment(new DaemonThreads()));
        Engine engine = new Engine("checkout", "checkout-1", environment, EndpointObserver.NONE);
        InstantSource wallClock = () -> wall;
        DiskCache cache = new DiskCache(directory, "checkout", List.of("server"), new DaemonThreads(), engine.log());
        Snapshots snapshots = new Snapshots(
                engine, List.of(), (policy, audience) -> true, cache, environment, wallClock.withZone(ZoneOffset.UTC));
        long expiry = wall.plus(Duration.ofHours(1)).toEpochMilli();
        snapshots.apply(
                FakeControlPlane.snapshot(1)
                        .addOverrides(FakeControlPlane.forceOpen("catalog/*").setExpiresAtMs(expiry))
                        .build(),
                List.of(PolicyMessages.toMessage(new VersionedPolicy(AgentFixture.HAIR_TRIGGER, 1))
                        .toByteString()),
                wall.toEpochMilli());
        cache.close();
        List<Guard> guards = List.of(engine.guard("payments/charge"), engine.guard("catalog/list"));
        guards.get(0).acquire().complete(Verdict.FAILURE);

        wall = wall.plus(Duration.ofHours(hours));
        time.sleep(Duration.ofHours(1).toNanos() - 1);
        assertThat(guards).extracting(Guard::state).containsExactly(OPEN, OPEN);
        time.sleep(1);
        assertThat(guards).extracting(Guard::state).containsExactly(HALF_OPEN, CLOSED);
    }
}
