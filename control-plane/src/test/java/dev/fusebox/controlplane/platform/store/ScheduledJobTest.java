package dev.fusebox.controlplane.platform.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ScheduledJobTest {
    @Test
    void itGoesOnAfterAnError() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(2);
        Runnable work = () -> {
            runs.countDown();
            throw new StackOverflowError("On purpose");
        };
        ScheduledJob job = new ScheduledJob("fail on purpose", Duration.ofMillis(1), work, new Outages());

        job.start();

        assertThat(runs.await(30, TimeUnit.SECONDS)).isTrue();
        job.finish();
        job.awaitEnd();
    }

    @Test
    void aJobThatIsSkippedStillHasItsLastRun() throws InterruptedException {
        AtomicInteger runs = new AtomicInteger();
        CountDownLatch skips = new CountDownLatch(2);
        ScheduledJob job = new ScheduledJob("count", Duration.ofMillis(1), runs::incrementAndGet, new Outages());
        job.skipWhile(() -> {
            skips.countDown();
            return true;
        });

        job.start();
        assertThat(skips.await(30, TimeUnit.SECONDS)).isTrue();
        job.finish();
        job.awaitEnd();

        assertThat(runs).hasValue(1);
    }
}
