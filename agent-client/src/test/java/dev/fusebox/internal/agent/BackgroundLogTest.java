package dev.fusebox.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.time.DaemonThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class BackgroundLogTest {
    @Test
    void theJdksLogNamesFuseboxAsTheSourceOfALine() throws Exception {
        Logger target = Logger.getLogger(BackgroundLogTest.class.getName());
        CompletableFuture<String> source = new CompletableFuture<>();
        target.setFilter(line -> !source.complete(line.getSourceClassName()));
        BackgroundLog log = new BackgroundLog(System.getLogger(target.getName()), new DaemonThreads());

        log.log(System.Logger.Level.INFO, "Connected");
        log.close();

        assertThat(source.get(30, TimeUnit.SECONDS)).startsWith("dev.fusebox.");
        target.setFilter(null);
    }
}
