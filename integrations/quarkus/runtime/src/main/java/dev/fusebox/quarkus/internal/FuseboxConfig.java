package dev.fusebox.quarkus.internal;

import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The agent's settings. */
@ConfigMapping(prefix = "fusebox")
@ConfigRoot(phase = ConfigPhase.RUN_TIME)
public interface FuseboxConfig {
    /** Addresses of the control plane, tried in turn. With none, the agent runs on its defaults alone. */
    Optional<List<String>> url();

    /** Agent token. */
    Optional<String> token();

    /** Name of this service. */
    @WithDefault("${quarkus.application.name:}")
    Optional<String> service();

    /** Name of this process. By default, the host name and the process id. */
    Optional<String> instance();

    /** PEM file of the authorities to trust for https addresses, in place of the JVM's. */
    Optional<Path> caFile();

    /** Where the last policies are kept for the next start. By default, ~/.fusebox/cache. */
    Optional<Path> cacheDirectory();

    /** Path or classpath: location of a policy file, which applies while there is no cache and no control plane. */
    Optional<String> defaultsFile();

    /** Labels that are shown with this instance. */
    Map<String, String> labels();

    /** Policies, by name and field, which apply until the control plane has one that is as specific. */
    Map<String, String> defaults();

    /** Whether every injected REST client guards its requests. */
    @WithName("http.enabled")
    @WithDefault("false")
    boolean httpEnabled();

    /** Whether every JDBC datasource guards its connections and statements. */
    @WithName("jdbc.enabled")
    @WithDefault("false")
    boolean jdbcEnabled();

    /** Whether, with OpenTelemetry, what Fusebox does to a call shows on the caller's span. */
    @WithName("tracing.enabled")
    @WithDefault("true")
    boolean tracingEnabled();
}
