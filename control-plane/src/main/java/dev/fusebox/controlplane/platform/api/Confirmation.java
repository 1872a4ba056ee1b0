package dev.fusebox.controlplane.platform.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Questions a dangerous change. Call it inside the write: unless the request confirms these very risks, the write rolls
 * back and ends as a 409 that lists them, with the value of {@code confirm} that accepts them. A write may call it more
 * than once. Work that no REST request asked for is never questioned.
 */
@Singleton
public class Confirmation {
    /** For a sentence with live figures. A confirmation stays good while the keys stay the same. */
    public record Risk(String key, String sentence) {}

    static final String PARAMETER = "confirm";

    private static final String ANY_RISK = "true";
    private static final int MOST_LISTED = 50;
    private static final int DIGEST_BYTES = 8;

    /** What one request has been asked so far. */
    private record Questions(Set<String> digests, Set<String> sentences) {}

    private final CurrentRequest current;

    Confirmation(CurrentRequest current) {
        this.current = current;
    }

    /** Takes one plain sentence for each risk. An empty list passes. */
    public void require(List<String> risks) {
        List<Risk> keyed =
                risks.stream().map(sentence -> new Risk(sentence, sentence)).toList();
        require(keyed);
    }

    /** The same, for risks whose sentences may change between the question and the answer. */
    public void require(Collection<Risk> risks) {
        RoutingContext request = current.get().orElse(null);
        if (request == null || risks.isEmpty()) {
            return;
        }
        List<String> confirmed = request.queryParam(PARAMETER).stream()
                .flatMap(value -> List.of(value.split("\\.")).stream())
                .toList();
        String digest = digest(risks);
        Questions asked = (Questions) request.data()
                .computeIfAbsent(
                        Questions.class.getName(), name -> new Questions(new LinkedHashSet<>(), new LinkedHashSet<>()));
        asked.digests().add(digest);
        risks.forEach(risk -> asked.sentences().add(risk.sentence()));
        if (!confirmed.contains(ANY_RISK) && !confirmed.contains(digest)) {
            throw new ProblemException(
                    Problem.unconfirmed(listed(asked.sentences()), String.join(".", asked.digests())));
        }
    }

    private static String digest(Collection<Risk> risks) {
        List<String> keys = risks.stream().map(Risk::key).distinct().sorted().toList();
        return HexFormat.of().formatHex(Digests.of(keys), 0, DIGEST_BYTES);
    }

    private static List<String> listed(Set<String> sentences) {
        List<String> listed =
                new ArrayList<>(sentences.stream().limit(MOST_LISTED).toList());
        if (sentences.size() > MOST_LISTED) {
            listed.add("And " + NumberWording.count(sentences.size() - MOST_LISTED, "more risk") + ".");
        }
        return listed;
    }
}
