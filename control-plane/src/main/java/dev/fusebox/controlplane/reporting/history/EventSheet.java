package dev.fusebox.controlplane.reporting.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The timeline as CSV, for a spreadsheet. */
final class EventSheet {
    private static final List<String> COLUMNS = List.of(
            "time",
            "type",
            "service",
            "endpoint",
            "instance",
            "author",
            "policy",
            "policyVersion",
            "action",
            "percent",
            "reason",
            "expiresAt",
            "from",
            "to",
            "cause",
            "calls",
            "failures",
            "slowCalls",
            "token",
            "target",
            "droppedOffline",
            "droppedBacklogged",
            "droppedOverAllowance",
            "delayMillis",
            "drill");

    private static final Map<String, String> NESTED = Map.of(
            "calls", "/evidence/calls",
            "failures", "/evidence/failures",
            "slowCalls", "/evidence/slowCalls",
            "droppedOffline", "/droppedBefore/offline",
            "droppedBacklogged", "/droppedBefore/backlogged",
            "droppedOverAllowance", "/droppedBefore/overAllowance");

    /**
     * Where a spreadsheet would start a formula, also with the full-width signs that some convert. One that splits at
     * semicolons or tabs does not see the quotes around a cell, so it may start a cell after any of those, or on a new line.
     */
    private static final Pattern FORMULA = Pattern.compile("(?<=^|[;\\t\\r\\n])(?=[\\s\"]*[=+\\-@＝＋－＠])");

    private static final CsvMapper CSV = CsvMapper.builder()
            .enable(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS)
            .build();

    private EventSheet() {}

    /** The byte order mark is how Excel knows UTF-8. */
    static void write(Stream<Event> events, ObjectMapper json, OutputStream out) throws IOException {
        out.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
        try (SequenceWriter rows =
                CSV.writer(CsvSchema.emptySchema().withLineSeparator("\r\n")).writeValues(out)) {
            rows.write(COLUMNS);
            for (Iterator<Event> rest = events.iterator(); rest.hasNext(); ) {
                JsonNode event = json.valueToTree(rest.next());
                rows.write(COLUMNS.stream().map(column -> cell(event, column)).toList());
            }
        }
    }

    private static String cell(JsonNode event, String column) {
        String text = event.at(NESTED.getOrDefault(column, "/" + column)).asText();
        return FORMULA.matcher(text).replaceAll("'");
    }
}
