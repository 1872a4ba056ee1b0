package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.OverrideAction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The model of an endpoint: overrides in front of a breaker, which may be absent. */
final class ModelCircuit implements Circuit.Operated {
    private record Order(Force force, Duration ends) {}

    final List<Change> changes = new ArrayList<>();

    private final List<Consumer<Verdict>> permits = new ArrayList<>();
    /** Oldest first. */
    private final List<Order> orders = new ArrayList<>();

    private BreakerModel breaker;
    private long version;
    private Duration now = Duration.ZERO;
    private double roll;

    @Override
    public boolean acquire() {
        if (100 * roll < rejectedPercent()) {
            return false;
        }
        BreakerModel issuer = breaker;
        if (issuer == null) {
            permits.add(verdict -> {});
            return true;
        }
        Optional<BreakerModel.Call> admitted = issuer.admit(forcedClosed());
        admitted.ifPresent(call -> permits.add(verdict -> issuer.complete(call, verdict)));
        return admitted.isPresent();
    }

    @Override
    public void complete(int index, Verdict verdict) {
        if (!permits.isEmpty()) {
            permits.remove(Math.floorMod(index, permits.size())).accept(verdict);
        }
    }

    @Override
    public boolean call(Exception thrown) {
        boolean admitted = acquire();
        if (admitted) {
            complete(NEWEST, verdictOn(thrown));
        }
        return admitted;
    }

    @Override
    public void advance(Duration duration) {
        Duration target = now.plus(duration);
        List<Duration> ends = orders.stream()
                .map(Order::ends)
                .filter(end -> end.compareTo(target) <= 0)
                .sorted()
                .toList();
        for (Duration end : ends) {
            advanceTo(end);
            changeOrders(() -> orders.removeIf(order -> order.ends().equals(end)));
        }
        advanceTo(target);
    }

    @Override
    public void reset() {
        if (breaker != null) {
            breaker.close(Cause.RESET, null);
        }
    }

    @Override
    public CircuitState state() {
        if (forcedOpen()) {
            return CircuitState.OPEN;
        }
        return forcedClosed() || breaker == null ? CircuitState.CLOSED : breaker.state();
    }

    @Override
    public void edit(BreakerPolicy policy) {
        version++;
        if (breaker == null) {
            breaker = policy.enabled() ? new BreakerModel(policy, version, now, changes, () -> roll) : null;
        } else if (policy.enabled()) {
            breaker.edit(policy, version);
        } else {
            breaker.close(Cause.BREAKER_REMOVED, null);
            breaker = null;
        }
    }

    @Override
    public void start(Force force) {
        changeOrders(() -> orders.add(new Order(force, now.plus(force.ttl()))));
    }

    @Override
    public void release(int index) {
        if (!orders.isEmpty()) {
            changeOrders(() -> orders.remove(index % orders.size()));
        }
    }

    @Override
    public void roll(double value) {
        roll = value;
    }

    private void advanceTo(Duration target) {
        now = target;
        if (breaker != null) {
            breaker.advanceTo(target);
        }
    }

    private void changeOrders(Runnable change) {
        boolean wasForcedOpen = forcedOpen();
        change.run();
        if (wasForcedOpen && !forcedOpen() && breaker != null) {
            breaker.resumeAfterForceOpen();
        }
    }

    /** Partial orders count only where there is no full one. */
    private Optional<Force> winner() {
        return winnerAmong(false).or(() -> winnerAmong(true));
    }

    /** The more specific, then the newer. */
    private Optional<Force> winnerAmong(boolean partial) {
        return orders.stream()
                .map(Order::force)
                .filter(force -> partial == (force.rejectedPercent() > 0 && force.rejectedPercent() < 100))
                .reduce((older, newer) -> older.exact() && !newer.exact() ? older : newer);
    }

    private double rejectedPercent() {
        return winner().map(Force::rejectedPercent).orElse(0.0);
    }

    private boolean forcedOpen() {
        return rejectedPercent() == 100;
    }

    private boolean forcedClosed() {
        return winner().filter(force -> force.action() == OverrideAction.FORCE_CLOSE)
                .isPresent();
    }

    private Verdict verdictOn(Exception thrown) {
        if (thrown == null || breaker == null) {
            return Verdict.SUCCESS;
        }
        if (isAmong(thrown, breaker.policy().ignoreExceptions())) {
            return Verdict.IGNORED;
        }
        List<String> recorded = breaker.policy().recordExceptions();
        return recorded.isEmpty() || isAmong(thrown, recorded) ? Verdict.FAILURE : Verdict.SUCCESS;
    }

    static boolean isAmong(Throwable thrown, List<String> classNames) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (classNames.contains(type.getName())) {
                return true;
            }
        }
        return false;
    }
}
