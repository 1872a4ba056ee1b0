package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import dev.fusebox.testing.ScriptedServer;
import io.quarkus.builder.Version;
import io.quarkus.maven.dependency.Dependency;
import io.quarkus.rest.client.reactive.Url;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.test.QuarkusProdModeTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A packaged application, in a process of its own, uploads what it is downloading from another server. */
@EnabledIfSystemProperty(named = "streaming", matches = "true")
class SmallHeapTest {
    @RegisterExtension
    static final QuarkusProdModeTest APPLICATION = new QuarkusProdModeTest()
            .withApplicationRoot(
                    jar -> jar.addClasses(Main.class, Files.class).addPackage(ScriptedServer.class.getPackage()))
            // The build steps of every extension on the tests' class path run, and each needs its own classes.
            .setForcedDependencies(
                    Stream.of("rest-client", "vertx-http", "cache", "narayana-jta", "agroal", "jdbc-postgresql")
                            .map(name -> Dependency.of("io.quarkus", "quarkus-" + name, Version.getVersion()))
                            .toList())
            .overrideConfigKey("quarkus.http.host-enabled", "false")
            .setApplicationName("small-heap")
            .setJVMArgs(List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"))
            .overrideConfigKey("quarkus.rest-client.files.url", "http://127.0.0.1:1")
            .overrideConfigKey("quarkus.rest-client.files.read-timeout", "240000")
            .overrideConfigKey("fusebox.http.enabled", "true")
            .overrideConfigKey("fusebox.defaults.all.endpoint", "*")
            .overrideConfigKey("fusebox.defaults.all.timeout.per-attempt", "4m")
            .overrideConfigKey("fusebox.defaults.all.retry.enabled", "true")
            .setExpectExit(true)
            .setRun(true);

    @RegisterRestClient(configKey = "files")
    public interface Files {
        @GET
        InputStream download(@Url String server);

        @PUT
        String upload(@Url String server, InputStream body);
    }

    @QuarkusMain
    public static class Main implements QuarkusApplication {
        @Inject
        @RestClient
        Files files;

        @Inject
        Fusebox fusebox;

        @Override
        public int run(String... arguments) throws IOException {
            try (ScriptedServer source = new ScriptedServer();
                    ScriptedServer sink = new ScriptedServer()) {
                source.answers(ScriptedServer.HUGE);
                sink.answers(200);
                try (InputStream body = files.download(source.origin())) {
                    files.upload(sink.origin(), body);
                }
                long calls = fusebox.statistics().stream()
                        .mapToLong(Statistics::attempts)
                        .sum();
                System.out.println("Got and sent " + sink.received + ", in " + calls + " guarded calls");
            }
            return 0;
        }
    }

    @Test
    void aSmallHeapIsEnoughForAHugeBodyUpAndDown() {
        assertThat(APPLICATION.getStartupConsoleOutput()).contains("Got and sent 524288000, in 2 guarded calls");
    }
}
