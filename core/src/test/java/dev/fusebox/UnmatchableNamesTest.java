package dev.fusebox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.spi.PolicyProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnmatchableNamesTest {

    static Stream<Arguments> scopes() {
        return Stream.of(
                arguments("endpoint", "*/charge", "* only at its end"),
                arguments("endpoint", "pay*/charge", "* only at its end"),
                arguments("endpoint", "payments/**", "* only at its end"),
                arguments("endpoint", "payments/GET /{*}/charge", "* only at its end"),
                arguments("endpoint", "payments/charge\u00A0", "end with the invisible character U+00A0 (no-break"),
                arguments("endpoint", "payments/*\u200B", "U+200B (zero width space)"),
                arguments("endpoint", "\uFEFFpayments/*", "start with the invisible character U+FEFF"),
                arguments("endpoint", "payments/charge\u3164", "U+3164"),
                arguments("endpoint", "payments/POST\u00A0/charge", "hold the invisible character U+00A0"),
                arguments("service", "*-eu", "one exact name"),
                arguments("service", "checkout\u202F", "U+202F"),
                arguments("service", "\u200Echeckout", "U+200E"));
    }

    @ParameterizedTest
    @MethodSource("scopes")
    void aScopeThatCannotMatchIsRefusedEverywhereButStillOpensOnceSaved(String field, String name, String cause) {
        Map<String, String> scope = with(Map.of("endpoint", "e", "service", "s"), field, name);
        Map<String, String> policy = with(scope, "name", "p");
        Map<String, String> override = with(with(scope, "action", "force-open"), "reason", "Drill");
        Stream<ThrowingCallable> entries = Stream.of(
                () -> Policy.fromMap(policy),
                () -> Policy.builder("p", scope.getOrDefault("endpoint", ""))
                        .service(scope.getOrDefault("service", ""))
                        .build(),
                () -> PolicyProperties.read("defaults", with(Map.of("p.endpoint", "e"), "p." + field, name)),
                () -> OverrideFields.START.read(override),
                () -> OverrideFields.RESET.read(scope));

        entries.forEach(entry -> assertThatThrownBy(entry).hasMessageContainingAll(field + " ", cause));
        assertThat(Policy.fromSavedMap(policy).toMap()).isEqualTo(policy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "payments/*", "payments/GET *", "files/GET /{path:.*}/size", "a\u200Cb", "ü/🔌"})
    void anEndpointThatCanMatchIsTaken(String endpoint) {
        assertThat(Policy.builder("p", endpoint).build().endpoint()).isEqualTo(endpoint);
    }

    @ParameterizedTest
    @CsvSource({
        "java.io.IOException.class, leave out the .class",
        "java.io.IOException.java, leave out the .java",
        "IOException, write its package too",
        "java.io..IOException, each dot must be followed by a name",
        "java.io.*, no wildcards",
        "java.io.IOException java.sql.SQLException, no spaces",
        "'java.io.IOException\u200B', U+200B"
    })
    void anExceptionThatCannotMatchIsRefusedInEveryList(String name, String cause) {
        Stream<ThrowingCallable> entries = Stream.of(
                () -> BreakerPolicy.builder().recordExceptions(name).build(),
                () -> BreakerPolicy.builder().ignoreExceptions(name).build(),
                () -> RetryPolicy.builder().retryExceptions(name).build(),
                () -> RetryPolicy.builder().ignoreExceptions(name).build(),
                () -> Policy.fromMap(recording(name)),
                () -> PolicyProperties.read(
                        "defaults", Map.of("p.endpoint", "e", "p.breaker.record-exceptions", name)));

        entries.forEach(entry -> assertThatThrownBy(entry).hasMessageContainingAll("Exceptions must", cause));
    }

    @ParameterizedTest
    @ValueSource(strings = {"java.io.IOException.class", "IOException", "java.io..IOException"})
    void suchAnExceptionStillOpensOnceSaved(String name) {
        assertThat(Policy.fromSavedMap(recording(name)).toMap()).isEqualTo(recording(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.Outer$Inner", "a.Outer.Inner", "a.Outer$1", "a.classes.Über"})
    void anExceptionThatCanMatchIsTaken(String name) {
        assertThat(Policy.fromMap(recording(name)).toMap()).isEqualTo(recording(name));
    }

    private static Map<String, Object> recording(String exception) {
        return Map.of("name", "p", "endpoint", "e", "breaker", Map.of("recordExceptions", List.of(exception)));
    }

    private static Map<String, String> with(Map<String, String> fields, String name, String value) {
        Map<String, String> all = new HashMap<>(fields);
        all.put(name, value);
        return all;
    }
}
