package dev.fusebox.internal.agent;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.link.Address;
import dev.fusebox.internal.link.Identity;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the builder was told, checked as it is given, with the environment for what it was not. */
public final class AgentSettings {
    private static final Path LINUX_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

    private final String service;
    private final Map<String, String> environment;
    private final Map<String, String> labels = new HashMap<>();
    private final List<VersionedPolicy> defaults = new ArrayList<>();
    private @Nullable List<Address> addresses;
    private @Nullable String token;
    private @Nullable String instance;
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

    public void addDefault(Policy policy) {
        for (VersionedPolicy other : defaults) {
            if (other.name().equals(policy.name()) || other.scope().equals(Scope.of(policy))) {
                throw new IllegalArgumentException("The defaults " + other.name() + " and " + policy.name()
                        + " have the same name, or the same endpoint and service");
            }
        }
        defaults.add(new VersionedPolicy(policy, VersionedPolicy.FROM_CODE));
    }

    Identity identity() {
        String name = instance != null
                ? instance
                : hostName() + "-" + ProcessHandle.current().pid();
        return new Identity(service, name, Map.copyOf(labels), List.copyOf(defaults));
    }

    List<Address> addresses() {
        return addresses != null ? addresses : parse("FUSEBOX_URL", environment.getOrDefault("FUSEBOX_URL", ""));
    }

    /** A token that was read from a file tends to end in a line break. */
    String tokenOrEmpty() {
        return (token != null ? token : environment.getOrDefault("FUSEBOX_TOKEN", "")).strip();
    }

    Path cacheLocation() {
        return cacheDirectory;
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
