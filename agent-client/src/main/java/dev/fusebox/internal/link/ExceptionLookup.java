package dev.fusebox.internal.link;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ExceptionClasses;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which of the exception classes in the endpoints' policies this process can load. A class loader may be slow,
 * so the executor does the loading, and only when the names have changed. All else is on the link's thread.
 */
public final class ExceptionLookup {
    private static final Duration BETWEEN_SCANS = Duration.ofSeconds(2);

    private final Engine engine;
    private final Environment environment;
    private final Executor executor;
    private final List<ClassLoader> loaders;

    private List<String> names = List.of();
    private CompletableFuture<ExceptionClasses> result =
            CompletableFuture.completedFuture(ExceptionClasses.getDefaultInstance());
    private boolean owed;
    private long nextScan;

    /** Make it on the thread that builds the agent. In Spring Boot and Quarkus, only that one's loader has the application. */
    public ExceptionLookup(Engine engine, Environment environment, Executor executor) {
        this.engine = engine;
        this.environment = environment;
        this.executor = executor;
        this.loaders = Stream.concat(
                        Stream.ofNullable(Thread.currentThread().getContextClassLoader()),
                        Stream.ofNullable(ExceptionLookup.class.getClassLoader()))
                .distinct()
                .toList();
        this.nextScan = environment.nanos();
    }

    /** For a new stream. */
    void oweAgain() {
        owed |= !names.isEmpty();
    }

    /** The answer, once it is there, if the control plane has not had it. It never waits. */
    Optional<AgentMessage.Builder> next() {
        if (result.isDone() && environment.nanos() - nextScan >= 0) {
            nextScan = environment.nanos() + BETWEEN_SCANS.toNanos();
            List<String> inUse = namesInUse();
            if (!inUse.equals(names)) {
                result = CompletableFuture.supplyAsync(() -> lookUp(inUse), executor);
                names = inUse;
                owed = true;
            }
        }
        if (!owed || !result.isDone() || result.isCompletedExceptionally()) {
            return Optional.empty();
        }
        owed = false;
        return Optional.of(AgentMessage.newBuilder().setExceptionClasses(result.join()));
    }

    private List<String> namesInUse() {
        // Many endpoints share a section.
        Set<Object> read = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> inUse = new TreeSet<>();
        for (Endpoint endpoint : engine.endpoints()) {
            ResolvedPolicy policy = endpoint.status().policy();
            if (policy.breaker() != null && read.add(policy.breaker().section())) {
                BreakerPolicy breaker = policy.breaker().section();
                inUse.addAll(breaker.recordExceptions());
                inUse.addAll(breaker.ignoreExceptions());
            }
            if (policy.retry() != null && read.add(policy.retry().section())) {
                RetryPolicy retry = policy.retry().section();
                inUse.addAll(retry.retryExceptions());
                inUse.addAll(retry.ignoreExceptions());
            }
        }
        return inUse.stream().limit(Wire.MAX_EXCEPTION_CLASSES).toList();
    }

    private ExceptionClasses lookUp(List<String> some) {
        ExceptionClasses.Builder classes = ExceptionClasses.newBuilder();
        for (String name : some) {
            if (loaders.stream().anyMatch(loader -> isException(name, loader))) {
                classes.addFound(name);
            } else {
                classes.addMissing(name);
            }
        }
        return classes.build();
    }

    /** In the canonical name of a nested class, the last dots stand for dollar signs. */
    private static boolean isException(String name, ClassLoader loader) {
        StringBuilder binaryName = new StringBuilder(name);
        while (true) {
            Class<?> type = load(binaryName.toString(), name, loader);
            if (type != null) {
                return Throwable.class.isAssignableFrom(type);
            }
            int dot = binaryName.lastIndexOf(".");
            if (dot < 0) {
                return false;
            }
            binaryName.setCharAt(dot, '$');
        }
    }

    /** The class is not initialized, so none of its code runs. Null unless a policy's list would match it by that name. */
    private static @Nullable Class<?> load(String binaryName, String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(binaryName, false, loader);
            return name.equals(binaryName) || name.equals(type.getCanonicalName()) ? type : null;
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }
}
