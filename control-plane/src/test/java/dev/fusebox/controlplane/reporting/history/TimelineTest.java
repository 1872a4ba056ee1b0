package dev.fusebox.controlplane.reporting.history;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.Scope;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TimelineTest {
    private final String service = unique("service");
    private final String dependency = unique("dependency");

    @Inject
    Timeline timeline;

    @Inject
    Sql sql;

    @Test
    void aCircuitsTimelineHasTheChangesThatCoverItAndNoOthers() {
        reset(Map.of("endpoint", dependency + "/*", "reason", "prefix"));
        reset(Map.of("endpoint", dependency + "/a", "service", service, "reason", "exact"));
        reset(Map.of("endpoint", dependency + "/b", "reason", "another endpoint"));
        reset(Map.of("endpoint", dependency + "/a", "service", "other", "reason", "another service"));
        String circuit = "/events?service=" + service + "&endpoint=" + dependency + "/a&search=" + dependency;

        admin().get(circuit).then().body("items.reason", contains("exact"));
        admin().get(circuit + "&covering=true").then().body("items.reason", contains("exact", "prefix"));
        admin().get(circuit + " PREF&covering=true&kind=changes").then().body("items.reason", contains("prefix"));
        admin().get(circuit + "&kind=trips").then().body("items", empty());
        admin().get(circuit + "&until=2020-01-01T00:00:00+01:00").then().body("items", empty());
        assertProblem(admin().get(circuit + "&since=yesterday"), 400, "since", "with a zone");
    }

    @Test
    void inTheExportTextStaysText() throws IOException {
        List<String> reasons = List.of("=HYPERLINK(\"x\")", "+1", "-1", "@SUM(A1)", "\t=1", "a, \"b\"\nü 🔌");
        reasons.forEach(reason -> reset(Map.of("endpoint", "=" + dependency, "service", service, "reason", reason)));

        List<Map<String, String>> rows = export();

        assertThat(rows).extracting(row -> row.get("endpoint")).containsOnly("'=" + dependency);
        assertThat(rows)
                .extracting(row -> row.get("reason"))
                .containsExactly("a, \"b\"\nü 🔌", "'\t'=1", "'@SUM(A1)", "'-1", "'+1", "'=HYPERLINK(\"x\")");
    }

    @Test
    void textStaysTextAlsoWhereASpreadsheetSplitsAtSemicolons() throws IOException {
        reset(Map.of("endpoint", "a;=1+1", "service", service, "reason", "b; \"@x\";c\n-2"));

        assertThat(export().get(0)).containsEntry("endpoint", "a;'=1+1").containsEntry("reason", "b;' \"@x\";c\n'-2");
    }

    @Test
    void anExportHasEveryEventHoweverManyShareATime() throws IOException {
        Instant now = Instant.now();
        timeline.record(IntStream.range(0, 4500)
                .mapToObj(number -> new NewEvent(
                        EventType.RESET, now, new Scope("e", service, "i" + number), new Details.OfReset("a", 0, null)))
                .toList());

        assertThat(export())
                .extracting(row -> row.get("instance"))
                .hasSize(4500)
                .doesNotHaveDuplicates();
        sql.update("delete from event where service = ?", service);
    }

    private List<Map<String, String>> export() throws IOException {
        String text = list("/events/export", service)
                .contentType("text/csv")
                .extract()
                .asString();
        assertThat(text).startsWith("\uFEFF\"time\",");
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(text.substring(1))
                .readAll();
    }

    private static void reset(Map<String, String> order) {
        admin().body(order).post("/resets").then().statusCode(200);
    }
}
