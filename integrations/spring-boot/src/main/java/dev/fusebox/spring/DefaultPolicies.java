package dev.fusebox.spring;

import dev.fusebox.Policy;
import dev.fusebox.spi.PolicyProperties;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.PropertySource;

/** Reads {@code fusebox.defaults}. Binding it to a map would lose an empty section, and merge lists across profiles. */
final class DefaultPolicies {
    private static final ConfigurationPropertyName PREFIX = ConfigurationPropertyName.of("fusebox.defaults");

    private DefaultPolicies() {}

    static List<Policy> in(ConfigurableEnvironment environment) {
        Map<String, String> properties = new LinkedHashMap<>();
        Map<ConfigurationPropertyName, Object> owners = new HashMap<>();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource listed) {
                listed.stream()
                        .filter(PREFIX::isAncestorOf)
                        // The first source that has a field has all of it.
                        .filter(name -> owners.computeIfAbsent(
                                        name.isLastElementIndexed() ? name.getParent() : name, first -> source)
                                .equals(source))
                        .forEach(name -> properties.put(
                                key(name),
                                text(source.getConfigurationProperty(name).getValue(), environment)));
            }
        }
        if (!properties.isEmpty()) {
            addEmptySections(environment, properties);
        }
        return PolicyProperties.read(PREFIX.toString(), properties);
    }

    private static void addEmptySections(ConfigurableEnvironment environment, Map<String, String> properties) {
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> listed) {
                new MapConfigurationPropertySource(EmptyYamlMaps.droppedFrom(listed))
                        .stream().filter(PREFIX::isAncestorOf).forEach(name -> properties.putIfAbsent(key(name), ""));
            }
        }
    }

    private static String key(ConfigurationPropertyName name) {
        StringBuilder key = new StringBuilder(
                name.getElement(PREFIX.getNumberOfElements(), Form.ORIGINAL).toLowerCase(Locale.ROOT));
        for (int index = PREFIX.getNumberOfElements() + 1; index < name.getNumberOfElements(); index++) {
            String element = name.getElement(index, Form.ORIGINAL);
            key.append(name.isNumericIndex(index) ? "[" + element + "]" : "." + element);
        }
        return key.toString();
    }

    /** YAML's empty map and empty list come as they are. */
    private static String text(Object value, Environment environment) {
        return value instanceof Map<?, ?> || value instanceof Collection<?>
                ? ""
                : environment.resolveRequiredPlaceholders(value.toString());
    }
}
