package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.io.ApplicationResourceLoader;
import org.springframework.util.StringUtils;

/**
 * The agent's settings. Only their names are a promise, and not this class.
 *
 * @param url Addresses of the control plane, tried in turn. With none, the agent runs on its defaults alone.
 * @param token Agent token.
 * @param service Name of this service. By default, spring.application.name.
 * @param instance Name of this process. By default, the host name and the process id.
 * @param caFile PEM file of the authorities to trust for https addresses, in place of the JVM's.
 * @param cacheDirectory Where the last policies are kept for the next start. By default, ~/.fusebox/cache.
 * @param defaultsFile Path or classpath: location of a policy file, which applies while there is no cache and no control plane.
 * @param labels Labels that are shown with this instance.
 */
@ConfigurationProperties("fusebox")
record FuseboxProperties(
        @Nullable List<String> url,
        @Nullable String token,
        @Nullable String service,
        @Nullable String instance,
        @Nullable File caFile,
        @Nullable File cacheDirectory,
        @Nullable String defaultsFile,
        @Nullable Map<String, String> labels) {

    Fusebox.Builder builder(@Nullable String applicationName) {
        String name = StringUtils.hasText(service) ? service : applicationName;
        if (name == null || name.isBlank()) {
            throw new IllegalStateException(
                    "Fusebox needs the name of this service: set spring.application.name or fusebox.service");
        }
        Fusebox.Builder builder = Fusebox.builder(name);
        Optional.ofNullable(url).ifPresent(urls -> builder.controlPlane(urls.toArray(String[]::new)));
        Optional.ofNullable(token).ifPresent(builder::token);
        Optional.ofNullable(instance).filter(StringUtils::hasText).ifPresent(builder::instance);
        Optional.ofNullable(caFile).map(File::toPath).ifPresent(builder::caFile);
        Optional.ofNullable(cacheDirectory).map(File::toPath).ifPresent(builder::cacheDirectory);
        Optional.ofNullable(defaultsFile)
                .filter(StringUtils::hasText)
                .map(FuseboxProperties::locate)
                .ifPresent(builder::defaultsFile);
        Optional.ofNullable(labels).ifPresent(all -> all.forEach(builder::label));
        return builder;
    }

    private static URL locate(String file) {
        try {
            return ApplicationResourceLoader.get().getResource(file).getURL();
        } catch (IOException e) {
            throw new IllegalArgumentException("fusebox.defaults-file cannot be read: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "Fusebox's settings";
    }
}
