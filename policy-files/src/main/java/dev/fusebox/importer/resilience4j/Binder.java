package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SpringEnvironment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts keys into blocks as Spring does, but keeps each name as it was written. */
final class Binder {
    private static final Pattern SEGMENT = Pattern.compile("\\[[^]]*]|[^.\\[]+");
    private static final String CONFIGS = "configs";
    private static final String INSTANCES = "instances";

    private record Group(Resilience4jModule part, String name) {}

    private record Slot(Block block, Key<?> key) {}

    /** Hash maps, because Resilience4j goes through its own in this order, and what a retry inherits depends on that. */
    private final Map<Group, Map<String, Block>> groups = new HashMap<>();

    private final Map<List<Object>, String> spellings = new HashMap<>();
    private final Nesting nesting = new Nesting();
    private final Notes notes;

    /** The weakest document comes first. */
    Binder(List<List<Setting>> documents, Notes notes) {
        this.notes = notes;
        for (List<Setting> document : documents) {
            Map<Slot, Setting> bound = new HashMap<>();
            document.stream().filter(Resilience4j::owns).forEach(setting -> bind(setting, bound));
        }
        groups.values().forEach(blocks -> blocks.values().forEach(Block::honourOldKeys));
        for (Resilience4jModule part : Resilience4jModule.values()) {
            part.instancesAlias().ifPresent(alias -> mergeAlias(part, alias));
        }
    }

    Map<String, Block> configs(Resilience4jModule part) {
        return blocks(part, CONFIGS);
    }

    Map<String, Block> instances(Resilience4jModule part) {
        return blocks(part, INSTANCES);
    }

    Nesting nesting() {
        return nesting;
    }

    /** Spring binds the two in the order of the alphabet, and a later entry replaces an earlier one whole. */
    private void mergeAlias(Resilience4jModule part, String alias) {
        boolean aliasWins = alias.compareTo(INSTANCES) > 0;
        blocks(part, alias).forEach((name, block) -> {
            Block namesake = instances(part).putIfAbsent(name, block);
            if (namesake != null) {
                instances(part).put(name, aliasWins ? block : namesake);
                (aliasWins ? namesake : block)
                        .leaveOut("Resilience4j ignores it too: the entry of the same name under "
                                + (aliasWins ? alias : INSTANCES) + " replaces this one.");
            }
        });
    }

    private Map<String, Block> blocks(Resilience4jModule part, String group) {
        return groups.computeIfAbsent(new Group(part, group), first -> new HashMap<>());
    }

    private void bind(Setting setting, Map<Slot, Setting> bound) {
        List<String> path = SEGMENT.matcher(setting.key())
                .results()
                .map(MatchResult::group)
                .skip(1)
                .toList();
        String module = path.isEmpty() ? "" : path.get(0);
        Resilience4jModule part = Resilience4jModule.named(module).orElse(null);
        String group = path.size() < 2 ? "" : SpringEnvironment.relaxed(path.get(1));
        if (path.size() == 2 && nesting.bind(module, group, setting)) {
            return;
        }
        if (part == null) {
            setting.leaveOut(whyNoPart(module, group));
        } else if (!group.equals(CONFIGS)
                && !group.equals(INSTANCES)
                && part.instancesAlias().filter(group::equals).isEmpty()) {
            setting.leaveOut(whyNoGroup(part, group));
        } else if (path.size() == 2 || path.get(2).matches("\\[\\d+]")) {
            setting.leaveOut("It names no instance or config.");
        } else {
            bindInBlock(new Group(part, group), path.subList(2, path.size()), setting, bound);
        }
    }

    /** The path is a name, which may have dots, and a property. */
    private void bindInBlock(Group group, List<String> path, Setting setting, Map<Slot, Setting> bound) {
        Resilience4jModule part = group.part();
        int end = IntStream.range(1, path.size())
                .filter(index -> part.key(path.get(index)).isPresent()
                        || UnusedProperties.reason(part, path.get(index)).isPresent())
                .findFirst()
                .orElse(1);
        String written = String.join(".", path.subList(0, end));
        String name = written.replaceAll("^\\[(.*)]$", "$1");
        if (!Draft.canName(name, setting)) {
            return;
        }
        if (end == path.size() && !setting.text().isEmpty()) {
            setting.leaveOut(
                    "It has a value where the name of an instance or a config belongs; write NAME." + name + ".");
            return;
        }
        Block block = blocks(part, group.name()).computeIfAbsent(name, first -> new Block());
        checkName(group, written, name);
        if (end == path.size()) {
            setting.carry("It declares the name, and sets nothing.");
            return;
        }
        String property = path.get(end);
        Key<?> key = part.key(property).orElse(null);
        if (key == null) {
            setting.leaveOut(
                    UnusedProperties.reason(part, property).orElseGet(() -> UnusedProperties.unknown(part, property)));
        } else if (end + 1 < path.size()) {
            setting.leaveOut("Resilience4j ignores it too: " + key.name() + " takes a value, and no keys below it.");
        } else {
            Setting twin = bound.put(new Slot(block, key), setting);
            if (twin != null && !twin.text().equals(setting.text())) {
                throw setting.invalid(
                        "is also set at " + twin.place() + ", in another spelling and to another value; remove one");
            }
            block.bind(key, setting);
        }
    }

    private void checkName(Group group, String written, String name) {
        if (!written.equals(name)) {
            return;
        }
        if (name.contains(".")) {
            notes.about(
                    name,
                    "Spring makes nothing of a name with a dot unless it is in brackets, so these settings were never in force. They were imported all the same.");
        } else if (!name.matches("[A-Za-z0-9_-]+")) {
            notes.about(
                    name,
                    "Spring drops all but letters, digits, - and _ from a name that is not in brackets, so code that used the name as written got the defaults. It is kept as written.");
        }
        String uniform = SpringEnvironment.relaxed(name.replaceAll("[^A-Za-z0-9.]", ""));
        String first = spellings.computeIfAbsent(List.of(group, uniform), unseen -> name);
        if (!first.equals(name)) {
            String sentence =
                    "Spring takes names that differ only in case or punctuation for one, and mixes their settings. They are kept apart.";
            notes.about(first, sentence);
            notes.about(name, sentence);
        }
    }

    private static String whyNoPart(String module, String group) {
        if (group.matches("\\[\\d+]")) {
            return "This is Dropwizard's list form, which is not supported. Write each entry under resilience4j.circuitbreaker.instances.NAME, or resilience4j.retry.instances.NAME.";
        }
        return switch (SpringEnvironment.relaxed(module)) {
            case "micrometer", "metrics", "prometheus", "endpoints" -> "It concerns only Resilience4j's own reporting.";
            case "scheduled", "thread" -> "It sets up Resilience4j's own threads. The agent has its own.";
            default ->
                UnusedProperties.misspelt(
                        module,
                        Stream.of(Resilience4jModule.values())
                                .map(part -> part.prefix)
                                .toList());
        };
    }

    private static String whyNoGroup(Resilience4jModule part, String group) {
        if (part.key(group).isPresent()) {
            return "Misplaced, so Resilience4j ignores it too: it belongs under instances.NAME or configs.NAME.";
        }
        return switch (group) {
            case "tags", "metrics" -> "It concerns only Resilience4j's own reporting.";
            case "enabled" ->
                "Micronaut's switch for the module. Spring ignores it, and so does the import; if it is off, remove the module's settings.";
            default -> UnusedProperties.misspelt(group, List.of(INSTANCES, CONFIGS));
        };
    }
}
