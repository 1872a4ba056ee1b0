package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Spelling;
import dev.fusebox.internal.format.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Resolves the blocks of one module step by step as Resilience4j 2.4 does, since its result can depend on the order. */
final class Inheritance {
    private static final String DEFAULT = "default";
    private static final int LONGEST_CHAIN = 100;

    /** What a retry copies into the block below it. Not the factor. */
    private static final List<Key<?>> PASSED_DOWN =
            List.of(Keys.EXPONENTIAL, Keys.RANDOMIZED, Keys.MULTIPLIER, Keys.RETRY_CAP);

    record Resolved(Block values, WaitFunction waits) {}

    private final Resilience4jModule part;
    private final Map<String, Block> configs;
    private final Notes notes;

    private Inheritance(Resilience4jModule part, Map<String, Block> configs, Notes notes) {
        this.part = part;
        this.configs = configs;
        this.notes = notes;
    }

    /** By endpoint: each instance, and the default config as {@code *}. */
    static Map<String, Resolved> resolve(Resilience4jModule part, Binder binder, Notes notes) {
        Inheritance inheritance = new Inheritance(part, binder.configs(part), notes);
        Map<String, Resolved> resolved = new HashMap<>();
        binder.configs(part).forEach((name, block) -> {
            Resolved config = inheritance.resolve(name, block, new ArrayList<>(List.of(name)));
            if (name.equals(DEFAULT)) {
                resolved.put(Draft.EVERYTHING, config);
            }
        });
        binder.instances(part)
                .forEach((name, block) -> resolved.put(name, inheritance.resolve(name, block, new ArrayList<>())));
        return resolved;
    }

    /** The chain has the configs that led here, and is empty for an instance. */
    private Resolved resolve(String name, Block block, List<String> chain) {
        SourcedValue<String> base = block.get(Keys.BASE_CONFIG);
        if (base.isSet()) {
            if (part == Resilience4jModule.BREAKER && base.value().equals(name)) {
                throw base.invalid(
                        "makes a cycle: it names itself, which Resilience4j refuses since 2.3. An instance gets the config of its own name without it");
            }
            base.carry("What it inherits is written out.");
            return build(below(base, block, chain), block);
        }
        Block namesake = configs.get(name);
        if (part == Resilience4jModule.BREAKER && namesake != null) {
            if (!name.equals(DEFAULT) && configs.containsKey(DEFAULT)) {
                notes.about(
                        name,
                        "a breaker config with no baseConfig skips configs.default. In Resilience4j 2.0 to 2.2 it inherited from that; add baseConfig: default if yours did.");
            }
            return build(build(libraryDefaults(), namesake), block);
        }
        if (name.equals(DEFAULT) || !configs.containsKey(DEFAULT)) {
            return build(libraryDefaults(), block);
        }
        notes.about(
                name,
                "with no baseConfig, it inherits from configs.default. In Resilience4j 1.x it got the library's defaults.");
        return build(below(SourcedValue.byDefault(DEFAULT), block, chain), block);
    }

    private Resolved below(SourcedValue<String> base, Block child, List<String> chain) {
        Block parent = configs.get(base.value());
        if (parent == null) {
            String hint = Spelling.nearest(base.value(), configs.keySet())
                    .map(nearest -> "; did you mean " + nearest + "?")
                    .orElse("");
            throw base.invalid("names " + Texts.quote(base.value()) + ", which is not under resilience4j." + part.prefix
                    + ".configs" + hint);
        }
        if (chain.contains(base.value())) {
            List<String> cycle = chain.subList(chain.indexOf(base.value()), chain.size());
            boolean explicit = cycle.stream().map(configs::get).allMatch(config -> config.has(Keys.BASE_CONFIG));
            throw (base.isSet() ? base : parent.get(Keys.BASE_CONFIG))
                    .invalid("makes a cycle: " + String.join(" -> ", cycle) + " -> " + base.value()
                            + (explicit ? "" : ", since a config with no baseConfig inherits from default"));
        }
        if (chain.size() >= LONGEST_CHAIN && base.isSet()) {
            throw base.invalid("makes a chain longer than the limit of 100 configs");
        }
        if (part == Resilience4jModule.RETRY) {
            child.fillFrom(parent, PASSED_DOWN);
        }
        chain.add(base.value());
        return resolve(base.value(), parent, chain);
    }

    private Resolved build(Resolved base, Block block) {
        if (part == Resilience4jModule.BREAKER
                && block.get(Keys.EXPONENTIAL).value()
                && block.get(Keys.RANDOMIZED).value()) {
            throw block.get(Keys.RANDOMIZED)
                    .invalid(
                            "cannot be true beside enableExponentialBackoff in a breaker; Resilience4j would not start either");
        }
        Optional<WaitFunction> own = part == Resilience4jModule.BREAKER
                ? WaitFunction.of(block, Keys.OPEN_WAIT, Keys.OPEN_CAP)
                : WaitFunction.of(block, Keys.RETRY_WAIT, Keys.RETRY_CAP);
        if (own.isPresent()
                && part == Resilience4jModule.BREAKER
                && base.waits().growth().value() != 1
                && !block.has(Keys.EXPONENTIAL)) {
            remark(
                    own.get(),
                    "A silent trap: a breaker with a wait of its own inherits no backoff, so this wait does not grow.");
        }
        if (own.isPresent()
                && part == Resilience4jModule.RETRY
                && base.waits().factor().isSet()
                && !block.has(Keys.FACTOR)
                && block.get(Keys.RANDOMIZED).value()) {
            remark(
                    own.get(),
                    "A silent trap: a retry with a wait of its own does not inherit randomizedWaitFactor, and has no cap without it.");
        }
        return new Resolved(base.values().overlaidWith(block), own.orElse(base.waits()));
    }

    private static void remark(WaitFunction waits, String sentence) {
        Objects.requireNonNull(waits.first().setting()).remark(sentence);
    }

    private Resolved libraryDefaults() {
        return new Resolved(
                new Block(),
                WaitFunction.byDefault(part == Resilience4jModule.BREAKER ? Keys.OPEN_WAIT : Keys.RETRY_WAIT));
    }
}
