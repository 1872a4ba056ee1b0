package dev.fusebox.controlplane.process.postgres;

import dev.fusebox.controlplane.process.settings.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The processes that run from one data directory's own Postgres binaries, whose real path this is. */
record PostgresProcesses(Path binaries) {
    private static final String PID_FILE = "postmaster.pid";
    private static final int PORT_LINE = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Empty unless the cluster's postmaster runs. The file outlives one that was killed, and its number may be reused. */
    OptionalInt portOf(Path cluster) throws IOException {
        List<String> lines;
        try {
            lines = Files.readAllLines(cluster.resolve(PID_FILE));
        } catch (NoSuchFileException e) {
            return OptionalInt.empty();
        }
        boolean running = lines.size() > PORT_LINE
                && ProcessHandle.of(Long.parseLong(lines.get(0)))
                        .filter(this::isOurs)
                        .isPresent();
        return running ? OptionalInt.of(Integer.parseInt(lines.get(PORT_LINE))) : OptionalInt.empty();
    }

    /**
     * Only for the holder of the data directory's lock. Postgres outlives a killed JVM, and a busy backend outlives a
     * killed postmaster; either would keep a new one from starting.
     */
    void stopAll(Path cluster) throws IOException {
        List<ProcessHandle> leftOver =
                ProcessHandle.allProcesses().filter(this::isOurs).toList();
        leftOver.forEach(ProcessHandle::destroy);
        leftOver.forEach(this::awaitEnd);
        // Its number may since have gone to another process, which Postgres would take for a running twin.
        Files.deleteIfExists(cluster.resolve(PID_FILE));
    }

    /** Also false for a process that has ended but that nobody has reaped, as under a container's simple init. */
    private boolean isOurs(ProcessHandle process) {
        return process.info()
                .command()
                .filter(command -> command.startsWith(binaries + "/"))
                .isPresent();
    }

    private void awaitEnd(ProcessHandle process) {
        long started = System.nanoTime();
        while (isOurs(process)) {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
                throw new StartupException("The Postgres of an earlier run (process " + process.pid()
                        + ") will not stop; end it and start again.");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }
}
