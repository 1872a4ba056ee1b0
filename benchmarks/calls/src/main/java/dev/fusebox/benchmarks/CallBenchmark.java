package dev.fusebox.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One guard, shared by all threads. Each fork measures for longer than the agent's interval between reports. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 6, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx512m")
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls setUp.
public class CallBenchmark {
    @Param
    public Scenario scenario;

    @Param
    public Library library;

    private Subject subject;

    @Setup
    public void setUp() throws InterruptedException {
        LogManager.getLogManager().reset();
        subject = library.subject(scenario);
    }

    @Benchmark
    public Object call() throws Exception {
        return subject.call();
    }

    @TearDown
    public void finish() {
        subject.finish();
    }
}
