package dev.fusebox.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Guarded;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JavaApiTest {
    private static final List<String> LIBRARIES = List.of(
            "core",
            "agent-client",
            "integrations/testing",
            "integrations/micrometer",
            "integrations/opentelemetry",
            "integrations/okhttp",
            "integrations/resilience4j",
            "integrations/feign",
            "integrations/grpc",
            "integrations/jdbc",
            "integrations/spring-boot",
            "integrations/quarkus/runtime");
    private static final Pattern HIDDEN = Pattern.compile("/(internal|protocol)/|package-info");

    /** Their Javadoc says that Fusebox may add methods. Any other interface is one that users implement. */
    private static final Set<String> MAY_GROW = Set.of(
            "dev.fusebox.Fusebox",
            "dev.fusebox.Guard",
            "dev.fusebox.Guarded",
            "dev.fusebox.LinkStatus",
            "dev.fusebox.Permit",
            "dev.fusebox.spi.DecoratedBreaker",
            "dev.fusebox.spi.DecoratedCalls",
            "dev.fusebox.spi.DecoratedDrill",
            "dev.fusebox.spi.DecoratedEndpoint",
            "dev.fusebox.spi.DecoratedEndpoint$PushedPolicy",
            "dev.fusebox.spi.DecoratedRateLimit",
            "dev.fusebox.StateChange",
            "dev.fusebox.Statistics",
            "dev.fusebox.Statistics$Latency",
            "dev.fusebox.spi.AdapterGuard",
            "dev.fusebox.spi.AttemptContext",
            "dev.fusebox.spi.CallEvent",
            "dev.fusebox.spi.EffectivePolicy",
            "dev.fusebox.spi.PolicySource$Controls");

    @Test
    void everyPublicSignatureIsKept() throws IOException {
        List<String> facts = new ArrayList<>();
        for (String library : LIBRARIES) {
            try (Stream<Path> files = Files.walk(Path.of("..", library, "target/classes"))) {
                files.map(Path::toString)
                        .filter(file ->
                                file.endsWith(".class") && !HIDDEN.matcher(file).find())
                        .forEach(file -> facts.addAll(factsOf(file)));
            }
        }

        facts.addAll(factsOfAnnotation(Guarded.class));

        assertThat(facts).as("what leaks from internal packages").noneMatch(fact -> fact.contains(".internal."));
        Baseline.of("java").check(facts.stream());
    }

    /** What javap leaves out. */
    private static List<String> factsOfAnnotation(Class<?> annotation) {
        List<Method> elements = List.of(annotation.getDeclaredMethods());
        List<String> facts = new ArrayList<>();
        facts.add("needs "
                + elements.stream()
                        .filter(element -> element.getDefaultValue() == null)
                        .map(Method::getName)
                        .sorted()
                        .toList());
        facts.add("is kept until " + annotation.getAnnotation(Retention.class).value());
        Stream.of(annotation.getAnnotation(Target.class).value()).forEach(place -> facts.add("may be on a " + place));
        elements.forEach(
                element -> facts.add(element.getName() + " is by default \"" + element.getDefaultValue() + "\""));
        return facts.stream().map(fact -> annotation.getName() + ": " + fact).toList();
    }

    private static List<String> factsOf(String classFile) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-protected", "-constants", classFile))
                .isZero();
        List<String> lines = text.toString().lines().skip(1).map(String::strip).toList();
        String header = lines.get(0).replace(" {", "");
        if (!header.startsWith("public")) {
            return List.of();
        }
        String type = header.replaceFirst(".*?(?:class|interface) ([\\w.$]+).*", "$1");
        List<String> members = lines.subList(1, lines.size() - 1);
        List<String> facts = new ArrayList<>(List.of(type + ": " + header));
        members.forEach(member -> facts.add(type + ": " + member.replace("synchronized ", "")));
        if (header.startsWith("public interface") && !MAY_GROW.contains(type)) {
            facts.add(type + ": abstract methods: "
                    + members.stream()
                            .filter(member -> member.contains(" abstract "))
                            .count());
        }
        if (type.equals("dev.fusebox.CircuitState")) {
            facts.add(type + ": members: " + members.size());
        }
        return facts;
    }
}
