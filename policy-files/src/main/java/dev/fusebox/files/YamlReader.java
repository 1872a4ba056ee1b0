package dev.fusebox.files;

import dev.fusebox.internal.format.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds trees from SnakeYAML's events. No object is ever made from a tag, and an alias is charged its whole size without being
 * copied, so a file that would expand without bound is refused as soon as it shows.
 */
public final class YamlReader {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 1_000_000;
    private static final int MAX_CHARACTERS = 2 * SourceFile.MAX_BYTES;

    /** The parser's time grows with the square of a line's length. */
    private static final int MAX_LINE = 1_000_000;

    /** As the parser counts lines. */
    private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|[\\r\\n\\u0085\\u2028\\u2029]");

    private static final Pattern PLAIN_TAG = Pattern.compile("!|tag:yaml.org,2002:(str|int|float|bool|null|map|seq)");
    private static final Pattern NUMBER_TAG = Pattern.compile("tag:yaml.org,2002:(int|float)");
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final String MERGE = "<<";

    private record Anchored(Tree tree, long values, long characters, int height) {}

    private final SourceFile file;
    private final PastedLines pasted;
    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long values;
    private long characters;
    private int deepest;
    private int lastLine;

    private YamlReader(SourceFile file, PastedLines pasted) {
        this.file = file;
        this.pasted = pasted;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_CHARACTERS);
        // JSON may be indented with tabs, and has none anywhere else.
        String text = file.hasExtension("json") ? file.text().replace('\t', ' ') : file.text();
        parser = new ParserImpl(new StreamReader(text), options);
    }

    /** Empty documents are left out. */
    public static List<Tree> documents(SourceFile file) {
        List<Tree> documents = new ArrayList<>();
        forEachDocument(file, documents::add);
        return documents;
    }

    /** Gives each document as soon as it is read, so that a long file is never in memory as trees. */
    static void forEachDocument(SourceFile file, Consumer<Tree> action) {
        PastedLines pasted = checkLines(file);
        YamlReader reader = new YamlReader(file, pasted);
        try {
            reader.forEachDocument(action);
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            throw pasted.causeAfter(reader.lastLine, line).orElseGet(() -> file.fault(line, explain(e)));
        } catch (YAMLException e) {
            throw file.fault(0, "is not valid YAML: " + e.getMessage());
        }
    }

    private static PastedLines checkLines(SourceFile file) {
        PastedLines pasted = new PastedLines(file);
        int number = 0;
        for (String line : (Iterable<String>) LINE_BREAK.splitAsStream(file.text())::iterator) {
            number++;
            if (line.length() > MAX_LINE) {
                throw file.fault(number, "this line is longer than the limit of 1,000,000 characters");
            }
            if (!StreamReader.isPrintable(line)) {
                throw file.fault(number, "this line has a control character, which YAML does not allow");
            }
            pasted.note(number, line);
        }
        return pasted;
    }

    private static String explain(MarkedYAMLException e) {
        if (e.getProblem().contains("(TAB)")) {
            return "this line has a tab where YAML takes only spaces";
        }
        if ("while scanning an alias".equals(e.getContext())) {
            return "a value that starts with * needs quotes, as in endpoint: \"*\"";
        }
        String context = e.getContextMark() == null
                ? ""
                : " (" + e.getContext() + " from line " + (e.getContextMark().getLine() + 1) + ")";
        return "is not valid YAML: " + Texts.clean(e.getProblem(), 200) + context;
    }

    private void forEachDocument(Consumer<Tree> action) {
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                Tree document = node(nextLine(), 0);
                if (!document.isNull()) {
                    action.accept(document);
                }
            }
        }
    }

    private Tree node(int line, int depth) {
        pasted.check(parser.peekEvent().getStartMark().getLine() + 1);
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw file.fault(
                        line,
                        Texts.quote("*" + event.getAnchor())
                                + " names no anchor that has ended before it; if it is text, put it in quotes");
            }
            charge(line, anchored.values(), anchored.characters(), depth + anchored.height());
            return anchored.tree();
        }
        long valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        Tree tree = content(event, line, depth);
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(tree, values - valuesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return tree;
    }

    private Tree content(NodeEvent event, int line, int depth) {
        if (event instanceof ScalarEvent scalar) {
            checkTag(scalar.getTag(), line);
            charge(line, 1, scalar.getValue().length(), depth);
            return new Tree.Scalar(
                    line,
                    scalar.isPlain() && NULLS.contains(scalar.getValue()) ? null : scalar.getValue(),
                    scalar.getTag() == null
                            ? scalar.isPlain()
                            : NUMBER_TAG.matcher(scalar.getTag()).matches());
        }
        checkTag(((CollectionStartEvent) event).getTag(), line);
        charge(line, 1, 0, depth);
        Tree tree = event.is(Event.ID.SequenceStart) ? sequence(line, depth + 1) : mapping(line, depth + 1);
        parser.getEvent();
        return tree;
    }

    private Tree sequence(int line, int depth) {
        List<Tree> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(nextLine(), depth));
        }
        return new Tree.Sequence(line, items);
    }

    private Tree mapping(int line, int depth) {
        Map<String, Tree> entries = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            int keyLine = nextLine();
            String key = key(keyLine);
            Tree earlier = entries.put(key, node(keyLine, depth));
            if (earlier != null) {
                throw file.fault(
                        keyLine, "the key " + Texts.quote(key) + " is a duplicate of that on line " + earlier.line());
            }
        }
        Tree merged = entries.remove(MERGE);
        if (merged != null) {
            for (Tree base : merged instanceof Tree.Sequence several ? several.items() : List.of(merged)) {
                if (!(base instanceof Tree.Mapping defaults)) {
                    throw file.fault(line, "<< can merge only a mapping, or a list of them");
                }
                defaults.entries().forEach(entries::putIfAbsent);
            }
        }
        return new Tree.Mapping(line, entries);
    }

    /** Spring reads an unquoted {@code [a.b]}, which YAML takes for a list, as the key that it looks like. */
    private String key(int line) {
        if (parser.checkEvent(Event.ID.Scalar)) {
            String key = ((ScalarEvent) parser.getEvent()).getValue();
            charge(line, 0, key.length(), 0);
            return key;
        }
        if (node(line, MAX_DEPTH - 1) instanceof Tree.Sequence list
                && list.items().size() == 1
                && list.items().get(0) instanceof Tree.Scalar inside) {
            return "[" + inside.text() + "]";
        }
        throw file.fault(line, "a key must be plain text");
    }

    private void checkTag(@Nullable String tag, int line) {
        if (tag != null && !PLAIN_TAG.matcher(tag).matches()) {
            throw file.fault(
                    line, "the tag " + Texts.quote(tag) + " is not supported; if it is text, put it in quotes");
        }
    }

    private void charge(int line, long moreValues, long moreCharacters, int depth) {
        values += moreValues;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw file.fault(line, "the nesting is deeper than the limit of 50 levels");
        }
        if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
            throw file.fault(line, "with its aliases expanded, the file passes the limit of 1,000,000 values or 16 MB");
        }
    }

    private int nextLine() {
        lastLine = parser.peekEvent().getStartMark().getLine() + 1;
        pasted.check(lastLine);
        return lastLine;
    }
}
