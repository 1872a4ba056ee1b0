package dev.fusebox.importer;

import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.hystrix.Hystrix;
import dev.fusebox.importer.hystrix.HystrixGo;
import dev.fusebox.importer.resilience4j.Resilience4j;
import dev.fusebox.importer.settings.Documents;
import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SpringEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the settings of Resilience4j, Hystrix and hystrix-go. It loads no class and reads no variable that they name. */
public final class Importer {
    private final Notes notes = new Notes();
    private final Map<String, Draft> drafts = new TreeMap<>();
    private final List<Setting> reported = new ArrayList<>();

    private Importer() {}

    /**
     * Makes the policies and their report.
     *
     * @param service null for policies that reach every service
     * @throws FileException for what the library itself would refuse, and for what cannot be read
     * @throws InvalidFieldException for a service that cannot have a policy
     */
    public static Imported read(List<SourceFile> files, @Nullable String service, List<String> profiles) {
        // For its check of the service's name.
        new Draft(Draft.EVERYTHING, "").toPolicy("check", service);
        Importer importer = new Importer();
        Map<Boolean, List<SourceFile>> go = files.stream().collect(Collectors.partitioningBy(HystrixGo::isFor));
        importer.readSpring(go.getOrDefault(false, List.of()), profiles);
        importer.readGo(go.getOrDefault(true, List.of()));
        if (importer.drafts.size() > DistinctPolicies.LIMIT) {
            throw files.get(0).fault(0, "this makes " + importer.drafts.size() + " policies, and the limit is 10,000");
        }
        return importer.finish(service);
    }

    private void readSpring(List<SourceFile> files, List<String> profiles) {
        SpringEnvironment environment = new SpringEnvironment(files, profiles);
        environment
                .unknown(profiles)
                .forEach(profile -> notes.about(profile, "no document is for this profile; check its spelling."));
        for (Setting setting : environment.all()) {
            if (isOurs(setting) || StrayKeys.explain(setting)) {
                reported.add(setting);
            }
        }
        List<List<Setting>> documents = environment.inForce(Importer::isOurs, notes);
        Resilience4j.read(documents, notes).forEach(draft -> drafts.put(draft.endpoint(), draft));
        List<Setting> settings = documents.stream().flatMap(List::stream).toList();
        Hystrix.read(settings, this::isFree, notes).forEach(draft -> drafts.put(draft.endpoint(), draft));
    }

    private void readGo(List<SourceFile> files) {
        List<Setting> settings = files.stream()
                .flatMap(file -> Documents.of(file).stream())
                .flatMap(List::stream)
                .toList();
        reported.addAll(settings);
        HystrixGo.read(settings, this::isFree, notes).forEach(draft -> drafts.put(draft.endpoint(), draft));
    }

    private boolean isFree(String endpoint) {
        if (drafts.containsKey(endpoint)) {
            notes.about(
                    endpoint,
                    "two libraries have settings under this name. Those of Resilience4j come first, then Hystrix's.");
        }
        return !drafts.containsKey(endpoint);
    }

    private Imported finish(@Nullable String service) {
        reported.forEach(setting ->
                setting.leaveOut("No policy takes this value: nothing inherits it, or all that do have their own."));
        if (drafts.containsKey(Draft.EVERYTHING)) {
            notes.add("The defaults became a policy for *, which reaches every guard of "
                    + (service == null ? "every service" : service)
                    + " that has no policy of its own, and not only the calls that the library wrapped."
                    + (service == null ? "" : " Its sections take the place of those of a fleet-wide policy for *."));
        }
        drafts.values().forEach(this::noteMasking);
        if (drafts.isEmpty()) {
            notes.add(
                    reported.isEmpty()
                            ? "There is nothing to import: no key starts with resilience4j or hystrix."
                            : "There is nothing to import: no key sets up a breaker, a retry, a bulkhead or a timeout that Fusebox can take over.");
        }
        return new Imported(
                drafts.values().stream()
                        .map(draft -> draft.toPolicy(PolicyNames.of(service, draft.endpoint()), service))
                        .toList(),
                reported.stream().map(Setting::finding).toList(),
                notes.list());
    }

    private void noteMasking(Draft draft) {
        if (!draft.switchedOff().isEmpty()) {
            notes.about(
                    draft.endpoint(),
                    "the sections that it lacked are switched off: " + String.join(", ", draft.switchedOff())
                            + ". That masks them in every broader policy, a fleet-wide one too. To inherit a section, delete it from this policy.");
        }
    }

    private static boolean isOurs(Setting setting) {
        return Resilience4j.owns(setting) || Hystrix.owns(setting);
    }
}
