package dev.fusebox.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ChoreTest {
    @Test
    void itGoesOnAfterAnError() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(2);
        Runnable work = () -> {
            runs.countDown();
            throw new StackOverflowError("On purpose");
        };
        Chore chore = new Chore("fail on purpose", Duration.ofMillis(1), work, new Outages());

        chore.start();

        assertThat(runs.await(30, TimeUnit.SECONDS)).isTrue();
        chore.finish();
        chore.awaitEnd();
    }
}
