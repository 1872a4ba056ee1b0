package dev.fusebox.internal.snapshot;

import com.google.protobuf.ByteString;
import dev.fusebox.PolicyOrigin;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.Audience;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.cache.CacheFile;
import dev.fusebox.protocol.cache.PackedSnapshot;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Diverged;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.Snapshot;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Validates a snapshot and swaps it into the engine. A policy that is not fully understood is refused by name, its last
 * good version stays, and the rest apply. A change to overrides alone does no work on the policies. Used by one thread at
 * a time, but for {@link #origin}.
 */
public final class Snapshots {
    private static final int NAMES_LOGGED = 10;

    private final Engine engine;
    private final List<VersionedPolicy> defaults;
    private final BiPredicate<String, Audience> chosen;
    private final DiskCache cache;
    private final Environment environment;
    private final Clock wallClock;
    private final System.Logger log;
    private PushedPolicies policies = PushedPolicies.before(List.of());
    private SnapshotCandidates drafts = SnapshotCandidates.NONE;
    private List<ActiveOverride> active = List.of();

    /** The snapshot that it runs, less its policies. */
    private Snapshot held = Snapshot.getDefaultInstance();

    private @Nullable Applied holding;
    private volatile PolicyOrigin origin = PolicyOrigin.NONE;

    public Snapshots(
            Engine engine,
            List<VersionedPolicy> defaults,
            BiPredicate<String, Audience> chosen,
            DiskCache cache,
            Environment environment,
            Clock wallClock) {
        this.engine = engine;
        this.defaults = defaults;
        this.chosen = chosen;
        this.cache = cache;
        this.environment = environment;
        this.wallClock = wallClock;
        this.log = engine.log();
    }

    /** Runs the cached snapshot, with the server's time worked out from the cached offset, or else the defaults file. */
    public void start(InitialPolicies initial) {
        CacheFile cached = cache.read().orElse(null);
        if (cached == null) {
            policies = PushedPolicies.before(initial.fromFile());
            engine.apply(initial.all(), List.of());
            origin = initial.origin();
            return;
        }
        policies = policies.replacedBy(cached.getKeptList());
        run(
                PackedMessages.withoutPolicies(cached.getSnapshot()),
                cached.getSnapshot().getPoliciesList(),
                wallClock.millis() + cached.getClockOffsetMs());
        origin = PolicyOrigin.CACHE;
    }

    public PolicyOrigin origin() {
        return origin;
    }

    public Optional<Applied> holding() {
        return Optional.ofNullable(holding);
    }

    /** The snapshot that it runs, whole. */
    public PackedSnapshot held() {
        return PackedMessages.withPolicies(held, policies.received());
    }

    /** Keeps what it has, but for these changes to its overrides. That is no longer content which any server has issued. */
    public Applied apply(Diverged changes, long serverTimeMillis) {
        Map<String, OverrideOrder> overrides = new LinkedHashMap<>();
        held.getOverridesList().forEach(order -> overrides.put(order.getId(), order));
        changes.getOverridesList().forEach(order -> overrides.put(order.getId(), order));
        changes.getReleasedOverrideIdsList().forEach(overrides::remove);
        overrides.values().removeIf(order -> order.hasExpiresAtMs() && order.getExpiresAtMs() <= serverTimeMillis);
        Snapshot changed = held.toBuilder()
                .setSamePolicies(true)
                .clearContentId()
                .clearOverrides()
                .addAllOverrides(overrides.values())
                .build();
        return apply(changed, List.of(), serverTimeMillis).toBuilder()
                .setDivergedRevision(changes.getRevision())
                .build();
    }

    /** The snapshot's policies are given apart from it, still serialized. The cache is written in the background. */
    public Applied apply(Snapshot snapshot, List<ByteString> messages, long serverTimeMillis) {
        long clockOffset = serverTimeMillis - wallClock.millis();
        List<PackedPolicy> before = policies.running();
        Applied applied = run(snapshot, messages, serverTimeMillis);
        if (origin == PolicyOrigin.DEFAULTS_FILE) {
            warnOfMissing(before);
        }
        origin = PolicyOrigin.CONTROL_PLANE;
        save(held, policies, clockOffset);
        return applied;
    }

    public void reset(String endpoint) {
        engine.reset(new Scope(endpoint, null, null));
    }

    private Applied run(Snapshot snapshot, List<ByteString> messages, long serverTimeMillis) {
        long now = environment.nanos();
        List<ActiveOverride> overrides = new ArrayList<>();
        List<RefusedPart> refusedOverrides = new ArrayList<>();
        for (OverrideOrder order : snapshot.getOverridesList()) {
            try {
                overrides.add(toOverride(order, serverTimeMillis, now));
            } catch (IllegalArgumentException e) {
                refusedOverrides.add(RefusedPart.override(order, e));
            }
        }
        warn(refusedOverrides);
        if (snapshot.getSamePolicies() && snapshot.getCandidatesList().equals(held.getCandidatesList())) {
            engine.applyOverrides(overrides);
        } else {
            startNew(overrides);
            takePolicies(snapshot, messages);
            engine.apply(
                    Stream.concat(defaults.stream(), policies.running().stream())
                            .toList(),
                    overrides,
                    drafts.candidates());
        }
        active = overrides;
        held = snapshot.toBuilder().clearSamePolicies().build();
        holding = acknowledgement(refusedOverrides);
        return holding;
    }

    /** Thousands of policies take a while to validate. A new override does not wait for them, but a release does. */
    private void startNew(List<ActiveOverride> overrides) {
        Map<String, ActiveOverride> both = new LinkedHashMap<>();
        active.forEach(override -> both.put(override.id(), override));
        overrides.forEach(override -> both.putIfAbsent(override.id(), override));
        if (holding != null && both.size() > active.size()) {
            engine.applyOverrides(both.values());
        }
    }

    private void takePolicies(Snapshot snapshot, List<ByteString> messages) {
        if (!snapshot.getSamePolicies()) {
            policies = policies.replacedBy(messages);
            warn(policies.refusals());
        }
        drafts = SnapshotCandidates.of(snapshot.getCandidatesList(), chosen);
        warn(drafts.refusals());
    }

    private Applied acknowledgement(List<RefusedPart> refusedOverrides) {
        Applied.Builder applied = Applied.newBuilder()
                .setRevision(held.getRevision())
                .setRevisionId(held.getRevisionId())
                .setRevisionTimeMs(held.getRevisionTimeMs())
                .setContentId(held.getContentId())
                .setPoliciesId(held.getPoliciesId());
        Stream.of(policies.refusals(), refusedOverrides, drafts.refusals())
                .flatMap(List::stream)
                .forEach(refused -> applied.addRefusals(refused.message()));
        return applied.build();
    }

    private void save(Snapshot rest, PushedPolicies pushed, long clockOffset) {
        cache.writeLater(() -> CacheFile.newBuilder()
                .setSnapshot(PackedMessages.withPolicies(rest, pushed.received()))
                .addAllKept(pushed.kept())
                .setClockOffsetMs(clockOffset));
    }

    /** They were deleted after the export, or this is the wrong control plane, and either way protection has gone. */
    private void warnOfMissing(List<PackedPolicy> fromFile) {
        Set<String> pushed = policies.running().stream().map(PackedPolicy::name).collect(Collectors.toSet());
        List<String> missing = fromFile.stream()
                .map(PackedPolicy::name)
                .filter(name -> !pushed.contains(name))
                .toList();
        if (!missing.isEmpty()) {
            String names = String.join(", ", missing.subList(0, Math.min(missing.size(), NAMES_LOGGED)));
            String more = missing.size() > NAMES_LOGGED ? " and " + (missing.size() - NAMES_LOGGED) + " more" : "";
            log.log(
                    Level.WARNING,
                    "These policies of the defaults file no longer apply, since the control plane does not have them: "
                            + names + more);
        }
    }

    private void warn(List<RefusedPart> refusals) {
        refusals.forEach(refused -> log.log(Level.WARNING, refused::toString));
    }

    private static ActiveOverride toOverride(OverrideOrder order, long serverTimeMillis, long now) {
        Scope scope = new Scope(
                order.getEndpoint(),
                order.getService().isEmpty() ? null : order.getService(),
                order.getInstance().isEmpty() ? null : order.getInstance());
        OptionalLong expiry = order.hasExpiresAtMs()
                ? OptionalLong.of(now + TimeUnit.MILLISECONDS.toNanos(order.getExpiresAtMs() - serverTimeMillis))
                : OptionalLong.empty();
        OverrideAction action = Choices.of(OverrideAction.class).read("action", order.getAction());
        return new ActiveOverride(
                order.getId(),
                action,
                scope,
                order.getPercent(),
                order.getCreatedRevision(),
                expiry,
                Duration.ofMillis(order.getDelayMs()));
    }
}
