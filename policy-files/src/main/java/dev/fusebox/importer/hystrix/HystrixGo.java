package dev.fusebox.importer.hystrix;

import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.settings.Documents;
import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.importer.settings.SpringEnvironment;
import dev.fusebox.internal.format.Spelling;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.TimeoutFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A JSON object with hystrix-go's five settings under the name of each command. There is no inheritance, and 0 means the default. */
public final class HystrixGo {
    private static final String TIMEOUT = "timeout";
    private static final String CONCURRENT = "max_concurrent_requests";
    private static final String VOLUME = "request_volume_threshold";
    private static final String SLEEP = "sleep_window";
    private static final String ERROR_PERCENT = "error_percent_threshold";
    private static final List<String> FIELDS = List.of(TIMEOUT, CONCURRENT, VOLUME, SLEEP, ERROR_PERCENT);
    private static final int WINDOW_MILLIS = 10_000;

    private HystrixGo() {}

    /** Any JSON file that has no settings of the Java libraries, and has one of these or only empty commands. */
    public static boolean isFor(SourceFile file) {
        if (!file.hasExtension("json")) {
            return false;
        }
        List<Setting> settings =
                Documents.of(file).stream().flatMap(List::stream).toList();
        return settings.stream()
                        .noneMatch(setting ->
                                setting.key().matches("(?s)resilience4j\\..*|hystrix\\.(command|threadpool)\\..*"))
                && (settings.stream().anyMatch(setting -> fieldOf(setting).isPresent())
                        || settings.stream().allMatch(setting -> setting.text().isEmpty()));
    }

    public static List<Draft> read(List<Setting> settings, Predicate<String> isFree, Notes notes) {
        Map<String, Map<String, Setting>> commands = new TreeMap<>();
        settings.forEach(setting -> bind(setting, commands));
        List<Draft> drafts = new ArrayList<>();
        commands.forEach((name, fields) -> {
            if (isFree.test(name)) {
                drafts.add(draft(name, fields));
            } else {
                fields.values()
                        .forEach(setting ->
                                setting.leaveOut("Another library's settings became the policy of this name."));
            }
        });
        if (!drafts.isEmpty()) {
            notes.add(
                    "hystrix-go counts a rejection against the breaker, which is kept as breaker.countBulkheadRejections. It rounds the error rate, so it opened up to half a point sooner.");
            notes.add(
                    "hystrix-go frees the caller and the slot at a timeout. In Fusebox, freeing the caller takes Guard.isolated() in code, and the slot stays taken until the work ends. The timeout also interrupts the work, unless code says uninterruptible.");
            notes.add(
                    "hystrix-go counted the calls that an open breaker rejected as errors, and closed on any success. Fusebox judges only the trial.");
            notes.add(SharedNotes.STATUSES);
        }
        return drafts;
    }

    private static void bind(Setting setting, Map<String, Map<String, Setting>> commands) {
        Optional<String> field = fieldOf(setting);
        int dot = setting.key().lastIndexOf('.');
        boolean bare = field.isEmpty() && setting.text().isEmpty();
        if (dot < 0 && !bare) {
            setting.leaveOut("It must stand under the name of a command, as in {\"payments\": {\"timeout\": 1000}}.");
            return;
        }
        String name = bare ? setting.key() : setting.key().substring(0, dot);
        if (!Draft.canName(name, setting)) {
            return;
        }
        Map<String, Setting> fields = commands.computeIfAbsent(name, first -> new HashMap<>());
        if (bare) {
            setting.carry("It declares the name, and sets nothing.");
        } else if (field.isPresent()) {
            Optional.ofNullable(fields.put(field.get(), setting))
                    .ifPresent(weaker -> weaker.leaveOut("Replaced by the value at " + setting.place() + "."));
        } else {
            setting.leaveOut(Spelling.nearest(setting.key().substring(dot + 1), FIELDS)
                    .map(nearest -> "Misspelt, so hystrix-go ignores it too; did you mean " + nearest + "?")
                    .orElse("hystrix-go has no such setting, and ignores it too."));
        }
    }

    /** By its JSON name or its name in Go. */
    private static Optional<String> fieldOf(Setting setting) {
        String last =
                SpringEnvironment.relaxed(setting.key().substring(setting.key().lastIndexOf('.') + 1));
        return FIELDS.stream()
                .filter(field -> SpringEnvironment.relaxed(field).equals(last))
                .findFirst();
    }

    private static Draft draft(String name, Map<String, Setting> fields) {
        Draft draft = new Draft(name, "hystrix-go");
        draft.section(PolicyFields.TIMEOUT)
                .duration(TimeoutFields.PER_ATTEMPT, Command.millis(value(fields.get(TIMEOUT), 1000)));
        Command.breaker(
                draft,
                value(fields.get(ERROR_PERCENT), 50),
                value(fields.get(VOLUME), 20),
                value(fields.get(SLEEP), 5000),
                SourcedValue.byDefault(WINDOW_MILLIS));
        Command.bulkhead(draft, value(fields.get(CONCURRENT), 10), SourcedValue.byDefault(0));
        return draft;
    }

    private static SourcedValue<Integer> value(@Nullable Setting setting, int byDefault) {
        if (setting == null) {
            return SourcedValue.byDefault(byDefault);
        }
        int number = Property.wholeNumber(setting.text().isEmpty() ? "0" : setting.text())
                .filter(parsed -> parsed >= 0)
                .orElseThrow(() -> setting.invalid(
                        "must be a whole number from 0, with no unit, not " + Texts.quote(setting.text())));
        if (number == 0) {
            setting.remark("In hystrix-go, 0 means the default, " + byDefault + ".");
        }
        return new SourcedValue<>(number == 0 ? byDefault : number, setting);
    }
}
