package dev.fusebox.mesh;

import dev.fusebox.files.SourceFile;
import dev.fusebox.files.Tree;
import dev.fusebox.files.YamlReader;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A YAML mapping from each dependency to its host, or to a mapping with its {@code host} and its {@code route}. */
public final class HostsFile {
    private static final String FORM =
            "write one dependency a line, as in payments: payments.shop.svc.cluster.local or payments: {route: payments}";

    private final SourceFile file;
    private final Map<String, String> hosts = new HashMap<>();
    private final Map<String, String> routes = new HashMap<>();

    private HostsFile(SourceFile file) {
        this.file = file;
    }

    /** Throws a {@link dev.fusebox.files.FileException} with the first fault. */
    public static Targets read(SourceFile file) {
        HostsFile read = new HostsFile(file);
        for (Tree document : YamlReader.documents(file)) {
            if (!(document instanceof Tree.Mapping mapping)) {
                throw file.fault(document.line(), FORM);
            }
            mapping.entries().forEach(read::add);
        }
        try {
            return new Targets(read.hosts, read.routes);
        } catch (InvalidFieldException e) {
            throw file.fault(0, e.getMessage());
        }
    }

    private void add(String dependency, Tree entry) {
        Map<String, Tree> places = entry instanceof Tree.Mapping mapping ? mapping.entries() : Map.of("host", entry);
        places.forEach((kind, place) -> {
            switch (kind) {
                case "host" -> put(hosts, dependency, place, Targets::host);
                case "route" -> put(routes, dependency, place, Targets::route);
                default -> throw file.fault(place.line(), Texts.quote(kind) + " is neither host nor route; " + FORM);
            }
        });
    }

    private void put(Map<String, String> into, String dependency, Tree place, BinaryOperator<String> check) {
        String text = place instanceof Tree.Scalar scalar ? scalar.text() : null;
        if (text == null) {
            throw file.fault(place.line(), Texts.quote(dependency) + " needs one name; " + FORM);
        }
        try {
            if (into.put(dependency, check.apply(dependency, text)) != null) {
                throw file.fault(place.line(), Texts.quote(dependency) + " is in an earlier document too");
            }
        } catch (InvalidFieldException e) {
            throw file.fault(place.line(), e.getMessage());
        }
    }
}
