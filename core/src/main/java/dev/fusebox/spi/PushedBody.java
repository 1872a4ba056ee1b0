package dev.fusebox.spi;

import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the publisher of a body and its one subscriber, and tells a {@link BodyWatch} when that is waiting: it has
 * asked for more, and is not busy with what it got last. Nothing is buffered. Thread-safe.
 *
 * <p>Why it is correct: whoever sets {@code over} gives the subscriber its last signal. If an item is being delivered then,
 * the delivering thread gives that signal afterwards, so signals never overlap. The lock is never held during a signal.
 */
public final class PushedBody<T> {
    private final ReentrantLock lock = new ReentrantLock();
    private final Consumer<? super T> release;

    private volatile Flow.@Nullable Subscription source;
    private volatile Flow.@Nullable Subscriber<? super T> reader;
    private volatile @Nullable BodyWatch watch;
    private @Nullable Throwable broken;
    private @Nullable Throwable postponed;
    private long demand;
    private boolean waiting;
    private boolean delivering;
    private boolean over;

    /** An item that comes too late for the subscriber is given to {@code release}. */
    public PushedBody(Consumer<? super T> release) {
        this.release = release;
    }

    /** Call it as the attempt returns, before or after the subscriber has come. */
    public void watch(AttemptContext attempt) {
        lock.lock();
        try {
            if (!over) {
                watch = attempt.watchBody(this::stalled);
                startWaiting();
            } else if (broken != null) {
                attempt.watchBody(() -> {}).failed(broken);
            }
        } finally {
            lock.unlock();
        }
    }

    /** What to subscribe to the body in place of its reader. */
    public Flow.Subscriber<T> readBy(Flow.Subscriber<? super T> subscriber) {
        return new Relay(subscriber);
    }

    /** Ends the body from outside, which is no failure of the dependency. A subscriber gets the cause. */
    public void abort(Throwable cause) {
        boolean signalNow;
        Flow.Subscription subscription;
        lock.lock();
        try {
            if (!end(null)) {
                return;
            }
            subscription = source;
            signalNow = subscription != null && !delivering;
            postponed = signalNow ? null : cause;
        } finally {
            lock.unlock();
        }
        if (subscription != null) {
            subscription.cancel();
        }
        if (signalNow) {
            Objects.requireNonNull(reader).onError(cause);
        }
    }

    private void stalled() {
        abort(Objects.requireNonNull(watch).timeoutException());
    }

    /** Returns false if it had ended already. */
    private boolean end(@Nullable Throwable failure) {
        lock.lock();
        try {
            if (over) {
                return false;
            }
            over = true;
            broken = failure;
            if (watch != null && failure != null) {
                watch.failed(failure);
            } else if (watch != null) {
                watch.ended();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void startWaiting() {
        if (watch != null && demand > 0 && !waiting && !delivering && !over) {
            waiting = true;
            watch.waiting();
        }
    }

    /** Returns whether the signal that has come may be passed on. The thread then counts as delivering. */
    private boolean startDelivery() {
        lock.lock();
        try {
            if (over) {
                return false;
            }
            waiting = false;
            if (watch == null || watch.received()) {
                delivering = true;
                return true;
            }
        } finally {
            lock.unlock();
        }
        stalled();
        return false;
    }

    /** Returns the cause of an abort that came meanwhile. */
    private @Nullable Throwable endDelivery(long items) {
        lock.lock();
        try {
            delivering = false;
            demand -= items;
            startWaiting();
            Throwable cause = postponed;
            postponed = null;
            return cause;
        } finally {
            lock.unlock();
        }
    }

    private final class Relay implements Flow.Subscriber<T>, Flow.Subscription {
        private final Flow.Subscriber<? super T> subscriber;

        Relay(Flow.Subscriber<? super T> subscriber) {
            this.subscriber = subscriber;
        }

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            boolean aborted;
            lock.lock();
            try {
                aborted = over;
                delivering = true;
                reader = subscriber;
                source = subscription;
            } finally {
                lock.unlock();
            }
            if (aborted) {
                subscription.cancel();
            }
            subscriber.onSubscribe(this);
            delivered(0);
        }

        @Override
        public void onNext(T item) {
            if (startDelivery()) {
                subscriber.onNext(item);
                delivered(1);
            } else {
                release.accept(item);
            }
        }

        @Override
        public void onError(Throwable cause) {
            if (startDelivery()) {
                end(cause);
                subscriber.onError(cause);
            }
        }

        @Override
        public void onComplete() {
            if (startDelivery()) {
                end(null);
                subscriber.onComplete();
            }
        }

        @Override
        public void request(long more) {
            lock.lock();
            try {
                demand = demand + more < demand ? Long.MAX_VALUE : demand + more;
                startWaiting();
            } finally {
                lock.unlock();
            }
            Objects.requireNonNull(source).request(more);
        }

        @Override
        public void cancel() {
            end(null);
            Objects.requireNonNull(source).cancel();
        }

        private void delivered(long items) {
            Throwable abort = endDelivery(items);
            if (abort != null) {
                subscriber.onError(abort);
            }
        }
    }
}
