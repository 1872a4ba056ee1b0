package dev.fusebox.importer.settings;

import dev.fusebox.files.Tree;
import java.util.Optional;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads numbers with SnakeYAML, as Spring does. So 10_000 is ten thousand, and 010 is eight. Not thread-safe. */
final class YamlNumbers {
    private final Resolver resolver = new Resolver();
    private final Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));

    /** Empty for text. */
    Optional<Number> read(Tree.Scalar scalar) {
        String text = scalar.text();
        if (text == null || !scalar.mayBeNumber()) {
            return Optional.empty();
        }
        Tag tag = resolver.resolve(NodeId.scalar, text, true);
        try {
            return tag.equals(Tag.INT) || tag.equals(Tag.FLOAT) ? Optional.of(yaml.load(text)) : Optional.empty();
        } catch (NumberFormatException onlyLooksLikeOne) {
            return Optional.empty();
        }
    }
}
