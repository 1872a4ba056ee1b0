package dev.fusebox;

import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.FakeControlPlane.Stream;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ExceptionClasses;
import io.grpc.Status;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an agent tells the control plane of the exception classes that policies name. */
class ExceptionClassesTest extends AgentFixture {
    private static final String INITIALIZED = "shop.initialized";

    @Test
    void itSaysWhichNamesItCanLoadWithoutRunningThemAndOnlyForPoliciesInUse(@TempDir Path application)
            throws Exception {
        try (URLClassLoader loader = compileShop(application)) {
            startUnder(loader).guard(ENDPOINT);
            Policy used = Policy.builder("used", ENDPOINT)
                    .breaker(BreakerPolicy.builder()
                            .recordExceptions("java.io.IOException", "java.io.IOExeption", "shop.Declined")
                            .ignoreExceptions("shop.Declined.Stolen", "java.lang.String")
                            .build())
                    .retry(RetryPolicy.builder()
                            .retryExceptions("shop.Declined$Stolen")
                            .ignoreExceptions("shop.Gone")
                            .build())
                    .build();
            Stream first = server.accept();
            first.push(snapshot(1, used, recording("mail/send", "mail.Unused")));

            ExceptionClasses classes = nextClasses(first);

            assertThat(classes.getFoundList())
                    .containsExactlyInAnyOrder(
                            "java.io.IOException", "shop.Declined", "shop.Declined.Stolen", "shop.Declined$Stolen");
            assertThat(classes.getMissingList())
                    .containsExactlyInAnyOrder("java.io.IOExeption", "java.lang.String", "shop.Gone");
            assertThat(System.getProperty(INITIALIZED)).isNull();

            first.drop(Status.UNAVAILABLE);
            Stream second = server.accept();
            assertThat(nextClasses(second)).isEqualTo(classes);

            second.push(snapshot(2));
            assertThat(nextClasses(second)).isEqualTo(ExceptionClasses.getDefaultInstance());
        }
    }

    @Test
    void aClassLoaderThatHangsHoldsUpNoOverride() throws InterruptedException {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        Fusebox agent = startUnder(new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.equals("shop.Gone")) {
                    asked.complete(null);
                    released.join();
                }
                throw new ClassNotFoundException(name);
            }
        });
        Guard guard = agent.guard(ENDPOINT);
        Policy policy = recording(ENDPOINT, "shop.Gone");
        Stream stream = server.accept();
        stream.push(snapshot(1, policy));
        asked.join();

        stream.push(snapshot(2, policy).addOverrides(forceOpen(ENDPOINT)));

        assertThat(guard.state()).isEqualTo(CircuitState.OPEN);
        released.complete(null);
        assertThat(nextClasses(stream).getMissingList()).containsExactly("shop.Gone");
    }

    private Fusebox startUnder(ClassLoader loader) {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return start();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    /** Classes that the agent's own loader cannot see. */
    private URLClassLoader compileShop(Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Declined.java"), """
                package shop;
                public class Declined extends Exception {
                    static { System.setProperty("%s", "yes"); }
                    public static class Stolen extends Declined {}
                }
                """.formatted(INITIALIZED));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    private static Policy recording(String endpoint, String exception) {
        return Policy.builder("recording", endpoint)
                .breaker(BreakerPolicy.builder().recordExceptions(exception).build())
                .build();
    }

    private static ExceptionClasses nextClasses(Stream stream) throws InterruptedException {
        return stream.next(AgentMessage::hasExceptionClasses).getExceptionClasses();
    }
}
