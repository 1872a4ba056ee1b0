package dev.fusebox.controlplane.process.settings;

import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.ValueType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The FUSEBOX_* variables. One that is empty counts as unset, which is what a compose file passes for a missing one. */
public record Settings(Map<String, String> variables) {
    public static final String ADMIN_TOKEN = "FUSEBOX_ADMIN_TOKEN";
    public static final String AGENT_TOKEN = "FUSEBOX_AGENT_TOKEN";

    private static final int DEFAULT_PORT = 7070;

    public String host() {
        return value("FUSEBOX_HOST").orElse("127.0.0.1");
    }

    public int port() {
        String port = value("FUSEBOX_PORT").orElse(String.valueOf(DEFAULT_PORT));
        if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535) {
            throw new StartupException("FUSEBOX_PORT must be a number from 1 to 65535, not \"" + port + "\".");
        }
        return Integer.parseInt(port);
    }

    /** The address to open in a browser on this machine. */
    public String url() {
        String host = host().equals("0.0.0.0") || host().equals("::") ? "127.0.0.1" : host();
        return (tls().isPresent() ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + port();
    }

    public Path dataDirectory() {
        return value("FUSEBOX_DATA_DIR")
                .map(Path::of)
                .orElseGet(() -> Path.of(value("HOME").orElse(System.getProperty("user.home")), ".fusebox", "data"))
                .toAbsolutePath()
                .normalize();
    }

    public Optional<DatabaseAddress> externalDatabase() {
        Optional<String> user = value("FUSEBOX_DB_USER");
        Optional<String> password =
                Optional.ofNullable(variables.get("FUSEBOX_DB_PASSWORD")).filter(text -> !text.isEmpty());
        Optional<String> url = value("FUSEBOX_DB_URL");
        if (url.isEmpty() && (user.isPresent() || password.isPresent())) {
            throw new StartupException(
                    "FUSEBOX_DB_USER and FUSEBOX_DB_PASSWORD need FUSEBOX_DB_URL; set it, or unset them to use the embedded Postgres.");
        }
        return url.map(given -> DatabaseAddress.parse(given, user, password));
    }

    public Optional<TlsFiles> tls() {
        Optional<Path> certificate = value(TlsFiles.CERTIFICATE).map(Path::of).map(Path::toAbsolutePath);
        Optional<Path> key = value(TlsFiles.KEY).map(Path::of).map(Path::toAbsolutePath);
        if (certificate.isPresent() != key.isPresent()) {
            throw new StartupException(
                    TlsFiles.CERTIFICATE + " and " + TlsFiles.KEY + " go together; set both for TLS, or neither.");
        }
        return certificate.map(file -> new TlsFiles(file, key.orElseThrow()));
    }

    public Duration keepTransitions() {
        return duration("FUSEBOX_KEEP_TRANSITIONS", "30d", Durations.POSITIVE);
    }

    public Duration keepTraffic() {
        return duration("FUSEBOX_KEEP_TRAFFIC", "8d", Durations.POSITIVE);
    }

    public Duration drainTime() {
        return duration("FUSEBOX_DRAIN_TIME", "10s", Durations.ZERO_OR_MORE);
    }

    /** Whether a policy change that names no service waits for a second person. */
    public boolean fleetWideApproval() {
        String approval = value("FUSEBOX_APPROVAL").orElse("off");
        if (!approval.equals("off") && !approval.equals("fleet-wide")) {
            throw new StartupException("FUSEBOX_APPROVAL must be fleet-wide or off, not \"" + approval + "\".");
        }
        return approval.equals("fleet-wide");
    }

    public TrustedProxies trustedProxies() {
        return TrustedProxies.parse(value("FUSEBOX_TRUSTED_PROXIES").orElse(""));
    }

    public Optional<String> value(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(text -> !text.isEmpty());
    }

    private Duration duration(String name, String byDefault, ValueType<Duration> range) {
        try {
            return range.read(name, value(name).orElse(byDefault));
        } catch (InvalidFieldException e) {
            throw new StartupException(e.getMessage() + ".", e);
        }
    }

    @Override
    public String toString() {
        return "Settings";
    }
}
