package dev.fusebox.cli;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.tls.Trust;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the control plane is, and the token for it. Beside a local {@code serve}, both come from that one's own settings. */
record ServerAccess(List<URI> addresses, String token, Optional<Trust> trust) {
    private static final String ADMIN_TOKEN = "FUSEBOX_ADMIN_TOKEN";
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    static ServerAccess of(@Nullable String option, Map<String, String> environment) {
        Function<String, Optional<String>> variable = name ->
                Optional.ofNullable(environment.get(name)).map(String::strip).filter(text -> !text.isEmpty());
        Optional<String> given = Optional.ofNullable(option).or(() -> variable.apply("FUSEBOX_URL"));
        List<URI> addresses = Stream.of(
                        given.orElseGet(() -> localAddress(variable)).split(",", -1))
                .map(ServerAccess::parse)
                .toList();
        // The local admin token is never sent to another machine.
        boolean local = given.isEmpty()
                || addresses.stream()
                        .allMatch(address -> LOOPBACK.matcher(address.getHost()).matches());
        String token = variable.apply("FUSEBOX_TOKEN")
                .or(() -> local ? variable.apply(ADMIN_TOKEN).or(() -> storedToken(variable)) : Optional.empty())
                .orElseThrow(() -> new CliException(
                        Exit.DENIED,
                        given.isPresent()
                                ? "Set FUSEBOX_TOKEN to a token of that control plane."
                                : "No control plane has run from " + dataDirectory(variable)
                                        + ". Start one with fusebox serve, or set FUSEBOX_URL and FUSEBOX_TOKEN."));
        if (!token.matches("[ -~]+")) {
            throw new CliException(
                    Exit.DENIED, "The token has a line break or another character that a header cannot carry.");
        }
        return new ServerAccess(
                addresses,
                token,
                variable.apply("FUSEBOX_CA_FILE").map(file -> Trust.in("FUSEBOX_CA_FILE", Path.of(file))));
    }

    private static String localAddress(Function<String, Optional<String>> variable) {
        String host = variable.apply("FUSEBOX_HOST")
                .filter(name -> !name.equals("0.0.0.0") && !name.equals("::"))
                .orElse("127.0.0.1");
        return (variable.apply("FUSEBOX_TLS_CERT").isPresent() ? "https://" : "http://")
                + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + variable.apply("FUSEBOX_PORT").orElse("7070");
    }

    private static URI parse(String text) {
        try {
            URI address = new URI(text.strip().replaceFirst("/+$", ""));
            if (String.valueOf(address.getScheme()).matches("https?")
                    && address.getHost() != null
                    && address.getPort() <= 65_535
                    && address.getRawUserInfo() == null
                    && address.getRawQuery() == null
                    && address.getRawFragment() == null) {
                return address;
            }
        } catch (URISyntaxException e) {
            // Refused below, with an example.
        }
        throw new CliException(
                Exit.USAGE,
                "The control plane's address must look like http://host:7070, not "
                        + Texts.quote(text.replaceFirst("//.*@", "//...@")) + ".");
    }

    private static Optional<String> storedToken(Function<String, Optional<String>> variable) {
        Path file = dataDirectory(variable).resolve("tokens.env");
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties tokens = new Properties();
            tokens.load(reader);
            return Optional.ofNullable(tokens.getProperty(ADMIN_TOKEN)).map(String::strip);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new CliException(Exit.DENIED, file + " cannot be read; set FUSEBOX_TOKEN.");
        }
    }

    private static Path dataDirectory(Function<String, Optional<String>> variable) {
        return variable.apply("FUSEBOX_DATA_DIR")
                .map(Path::of)
                .orElseGet(() ->
                        Path.of(variable.apply("HOME").orElse(System.getProperty("user.home")), ".fusebox", "data"));
    }

    @Override
    public String toString() {
        return addresses.toString();
    }
}
