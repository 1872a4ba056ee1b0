package dev.fusebox.internal.agent;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.link.Address;
import dev.fusebox.internal.link.Identity;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.snapshot.PackedPolicy;
import dev.fusebox.internal.time.ControlledEnvironment;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.tls.Trust;
import dev.fusebox.protocol.Wire;
import dev.fusebox.spi.CallObserver;
import dev.fusebox.spi.ContextPropagator;
import dev.fusebox.spi.PolicySource;
import dev.fusebox.spi.TimeSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the builder was told, checked as it is given, with the environment for what it was not. */
public final class AgentSettings {
    private static final Path LINUX_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

    private final String service;
    private final Map<String, String> environment;
    private final Map<String, String> labels = new HashMap<>();
    private final List<Policy> defaults = new ArrayList<>();
    private final List<ContextPropagator> propagators = KnownContexts.present();
    private final List<CallObserver> callObservers = new ArrayList<>();
    private @Nullable TimeSource timeSource;
    private @Nullable PolicySource policySource;
    private @Nullable List<Address> addresses;
    private @Nullable String token;
    private @Nullable Trust trust;
    private @Nullable String instance;
    private @Nullable DefaultsFile defaultsFile;
    private Path cacheDirectory = Path.of(System.getProperty("user.home"), ".fusebox", "cache");

    public AgentSettings(String service, Map<String, String> environment) {
        this.service = Texts.NAME.read("service", Objects.requireNonNull(service, "service"));
        this.environment = environment;
    }

    public void controlPlane(List<String> urls) {
        addresses = parse("controlPlane", String.join(",", urls));
    }

    public void token(String newToken) {
        token = newToken;
    }

    public void caFile(Path pem) {
        trust = Trust.in("caFile", pem);
    }

    public void instance(String name) {
        instance = Texts.NAME.read("instance", Objects.requireNonNull(name, "instance"));
    }

    public void cacheDirectory(Path directory) {
        cacheDirectory = directory;
    }

    public void label(String key, String value) {
        if (labels.size() >= Wire.MAX_LABELS && !labels.containsKey(key)) {
            throw new IllegalArgumentException("An agent may have at most " + Wire.MAX_LABELS + " labels");
        }
        labels.put(Texts.checkName("label", key), Texts.prose(Texts.MAX_NAME).read("label " + key, value));
    }

    public void addDefaults(List<Policy> policies) {
        PolicySet.checkDistinct(
                Stream.concat(defaults.stream(), policies.stream()).toList());
        defaults.addAll(policies);
    }

    public void defaultsFile(Path file) {
        defaultsFile = DefaultsFile.at("defaultsFile", file);
    }

    public void defaultsFile(URL resource) {
        defaultsFile = DefaultsFile.at("defaultsFile", resource);
    }

    public void addPropagator(ContextPropagator propagator) {
        propagators.add(propagator);
    }

    public void addCallObserver(CallObserver observer) {
        callObservers.add(observer);
    }

    public void timeSource(TimeSource source) {
        timeSource = source;
    }

    public void policySource(PolicySource source) {
        policySource = source;
    }

    List<ContextPropagator> propagators() {
        return List.copyOf(propagators);
    }

    List<CallObserver> callObservers() {
        return List.copyOf(callObservers);
    }

    Environment environmentOver(Environment real) {
        return timeSource == null ? real : new ControlledEnvironment(timeSource, real);
    }

    Optional<PolicySource> localPolicies() {
        return Optional.ofNullable(policySource);
    }

    Identity identity() {
        String name = instance != null
                ? instance
                : hostName() + "-" + ProcessHandle.current().pid();
        List<VersionedPolicy> fromCode = defaults.stream()
                .map(policy -> new VersionedPolicy(policy, VersionedPolicy.FROM_CODE))
                .toList();
        return new Identity(service, name, Map.copyOf(labels), fromCode);
    }

    /** A test's agent must not join the fleet because of the shell that it runs in. */
    List<Address> addresses() {
        if (timeSource != null || policySource != null) {
            if (addresses != null && !addresses.isEmpty()) {
                throw new IllegalStateException(
                        "An agent with a timeSource or a policySource cannot have a control plane");
            }
            return List.of();
        }
        return addresses != null ? addresses : parse("FUSEBOX_URL", environment.getOrDefault("FUSEBOX_URL", ""));
    }

    /** A token that was read from a file tends to end in a line break. */
    String tokenOrEmpty() {
        return (token != null ? token : environment.getOrDefault("FUSEBOX_TOKEN", "")).strip();
    }

    /** The variable is not looked at by an agent that has no use for it. */
    Optional<Trust> trust() {
        String file = environment.getOrDefault("FUSEBOX_CA_FILE", "").strip();
        if (trust != null || file.isEmpty() || addresses().stream().noneMatch(Address::tls)) {
            return Optional.ofNullable(trust);
        }
        return Optional.of(Trust.in("FUSEBOX_CA_FILE", Path.of(file)));
    }

    /** The file is read also where a cache will outrank it, so that a fault in it shows before the day it is needed. */
    List<PackedPolicy> policiesFromFile() {
        List<PackedPolicy> policies = new ArrayList<>();
        fileOfDefaults().ifPresent(file -> file.read(service, policy -> policies.add(PackedPolicy.fromFile(policy))));
        return policies;
    }

    Path cacheLocation() {
        return cacheDirectory;
    }

    /** A test's agent must not take policies from the shell that it runs in. */
    private Optional<DefaultsFile> fileOfDefaults() {
        String file = environment.getOrDefault("FUSEBOX_DEFAULTS_FILE", "").strip();
        if (defaultsFile != null || file.isEmpty() || timeSource != null || policySource != null) {
            return Optional.ofNullable(defaultsFile);
        }
        return Optional.of(DefaultsFile.at("FUSEBOX_DEFAULTS_FILE", Path.of(file)));
    }

    private static List<Address> parse(String source, String urls) {
        return Arrays.stream(urls.split(","))
                .map(String::strip)
                .filter(url -> !url.isEmpty())
                .map(url -> Address.parse(source, url))
                .toList();
    }

    /** The JDK's way looks the name up, which in a container with a broken resolver takes seconds. */
    private static String hostName() {
        try {
            return Files.exists(LINUX_HOST_NAME)
                    ? Files.readString(LINUX_HOST_NAME).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return "unknown-host";
        }
    }
}
