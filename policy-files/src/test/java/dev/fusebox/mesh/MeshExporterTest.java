package dev.fusebox.mesh;

import static dev.fusebox.importer.settings.Outcome.LEFT_OUT;
import static dev.fusebox.mesh.Exported.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshExporterTest {
    private static final String HOSTS = "pay: {host: pay.shop, route: pay}";

    @ParameterizedTest
    @EnumSource
    void theOrderOfThePoliciesChangesNothingAndAnotherDependencyOnlyAdds(MeshFormat format) {
        List<Policy> policies = new ArrayList<>(Exported.policies("""
                - {name: a, endpoint: pay, retry: {}}
                - {name: b, endpoint: pay*, retry: {maxAttempts: 9}}
                - {name: c, endpoint: pay/GET, service: x, timeout: {total: 1s}}
                - {name: d, endpoint: pay/*, service: z, breaker: {}}
                - {name: e, endpoint: mail/*, breaker: {}}
                """));
        MeshRequest request = Exported.request(format, HOSTS, null, false);
        MeshExport first = MeshExporter.export(policies, request);
        Collections.reverse(policies);

        assertThat(first.resources()).isPositive();
        assertThat(MeshExporter.export(policies, request)).isEqualTo(first);
        assertThat(MeshExporter.export(
                                policies, Exported.request(format, HOSTS + "\nmail: {host: m, route: m}", null, false))
                        .yaml())
                .endsWith(first.yaml())
                .isNotEqualTo(first.yaml());
    }

    @ParameterizedTest
    @EnumSource
    void aDependencyWithNoHostIsReportedAndNeverGuessed(MeshFormat format) {
        Exported exported = Exported.of(format, "{name: mail, endpoint: mail.shop.svc/*, retry: {}}", HOSTS);

        assertThat(exported.export().yaml()).isEmpty();
        assertThat(exported.export().unmapped()).containsExactly("mail.shop.svc");
        assertThat(exported.reasons("mail", LEFT_OUT).get("endpoint")).startsWith("Its dependency has no");
        assertThat(exported.export().notes().get(0)).endsWith("no policy that can be exported: pay.");
    }

    @ParameterizedTest
    @EnumSource
    void everyFieldThatHasADefaultIsReportedWithAReasonOfItsOwn(MeshFormat format) {
        Map<String, Object> fields = new HashMap<>(Map.of("name", "pay", "endpoint", "pay/*"));
        Map<String, Integer> required = Map.of("calls", 5, "maxConcurrent", 5);
        List<String> paths = new ArrayList<>();
        for (Field<Values> section : PolicyFields.SECTIONS) {
            Map<String, Object> values = new HashMap<>();
            for (Field<?> field : ((Shape) section.type()).fields()) {
                Object value = field.byDefault() == null ? required.get(field.name()) : field.byDefault();
                if (value != null) {
                    values.put(field.name(), value);
                    paths.add(section.name() + "." + field.name());
                }
            }
            fields.put(section.name(), values);
        }

        MeshExport export =
                MeshExporter.export(List.of(Policy.fromMap(fields)), Exported.request(format, HOSTS, null, false));

        assertThat(export.findings())
                .extracting(MeshExport.Finding::field)
                .containsAll(paths)
                .doesNotHaveDuplicates();
        assertThat(export.findings())
                .extracting(MeshExport.Finding::reason)
                .doesNotContain("The mesh has no such setting.");
    }

    @Test
    void fieldsThatNoWriterKnowsAreLeftOut() {
        Report report = new Report();
        Map<String, Object> fields = Map.of(
                "name",
                "pay",
                "colour",
                "red",
                "cache",
                Map.of("size", 1),
                "mirror",
                Map.of(),
                "hedge",
                Map.of("after", "1s"));

        UnusedFields.report("pay", fields, report, section -> Optional.empty());

        assertThat(report.findings())
                .allMatch(finding -> finding.outcome() == LEFT_OUT)
                .extracting(MeshExport.Finding::field)
                .containsExactly("cache.size", "colour", "hedge.after", "mirror");
    }

    @Test
    void namesThatAreCleanedOrShortenedAlikeStayApart() {
        List<String> names = Stream.of("a.b", "a-b", "A_B", "é", "ü", "x".repeat(200) + 1, "x".repeat(200) + 2)
                .map(KubernetesNames::resourceName)
                .toList();

        assertThat(names).doesNotHaveDuplicates().allMatch(name -> name.matches("[a-z][-a-z0-9]{0,61}[a-z0-9]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"y", "N", "no", "404", "1e3", "0o17", "1_0.5", "null"})
    void textThatKubernetesWouldReadAsSomethingElseIsQuoted(String service) {
        String policy = "{name: a, endpoint: pay/*, service: '" + service + "'}";

        assertThat(Exported.of(MeshFormat.ISTIO, policy, HOSTS).export().yaml()).contains("app: \"" + service + "\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: b #c",
                "\"q\" \\n 'r'",
                "- [x]",
                "--- &a *b",
                "Größe 😀",
                "a\u2028b",
                "a\uFFFEb",
                "no\n",
                "5s",
                "2026-01-01",
                "~"
            })
    void anyTextIsReadBackAsItWas(String text) {
        YamlWriter writer = new YamlWriter();
        Map<String, Object> document = Map.of(text, List.of(text, Map.of("a", text, "b", List.of(1.5, true))));
        writer.document(document);

        assertThat(yaml(writer.text().toString())).isEqualTo(document);
    }

    @Test
    void anExportThatWouldMultiplyPastTheLimitIsRefused() {
        List<Policy> policies = IntStream.range(0, 300)
                .boxed()
                .flatMap(number -> Stream.of(
                        Policy.builder("caller-" + number, "*")
                                .service("s" + number)
                                .build(),
                        Policy.builder("path-" + number, "pay/GET /" + number).build()))
                .toList();

        assertThatThrownBy(() -> MeshExporter.export(policies, Exported.request(MeshFormat.ISTIO, HOSTS, null, false)))
                .hasMessageContaining("limit of 50,000");
    }
}
