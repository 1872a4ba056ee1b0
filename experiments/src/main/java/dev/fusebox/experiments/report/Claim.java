package dev.fusebox.experiments.report;

/** A statement that holds if a measured value is within bounds. NaN, for what never happened, is within none. */
public record Claim(String statement, Figure measured, double lowest, double highest) {

    public static Claim atLeast(String statement, Figure measured, double lowest) {
        return new Claim(statement, measured, lowest, Double.POSITIVE_INFINITY);
    }

    public static Claim atMost(String statement, Figure measured, double highest) {
        return new Claim(statement, measured, Double.NEGATIVE_INFINITY, highest);
    }

    public boolean holds() {
        return measured.value() >= lowest && measured.value() <= highest;
    }

    String markdown() {
        return "- %s: %s (%s; must be %s)\n".formatted(holds() ? "Holds" : "FAILS", statement, measured, bounds());
    }

    private String bounds() {
        if (lowest == highest) {
            return measured.withValue(lowest).toString();
        }
        if (Double.isInfinite(highest)) {
            return "at least " + measured.withValue(lowest);
        }
        if (Double.isInfinite(lowest)) {
            return "at most " + measured.withValue(highest);
        }
        return measured.withValue(lowest) + " to " + measured.withValue(highest);
    }
}
