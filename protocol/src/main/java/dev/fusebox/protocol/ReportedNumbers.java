package dev.fusebox.protocol;

/** Refuses a number that no agent could have measured, with an {@link IllegalArgumentException} that names it. */
final class ReportedNumbers {
    /** Over three centuries, and so more than an unlimited duration comes to. */
    private static final long LONGEST_MILLIS = 10_000_000_000_000L;

    private ReportedNumbers() {}

    static int count(String field, int given, long least, long most) {
        check(field, given, least, most);
        return given;
    }

    static long millis(String field, long given) {
        return millis(field, given, 0, LONGEST_MILLIS);
    }

    static long millis(String field, long given, long least, long most) {
        check(field, given, least, most);
        return given;
    }

    static double decimal(String field, double given, long least, long most) {
        check(field, given, least, most);
        return given;
    }

    private static void check(String field, Number given, long least, long most) {
        if (!(given.doubleValue() >= (double) least && given.doubleValue() <= (double) most)) {
            throw new IllegalArgumentException(
                    "In a request for a lease, " + field + " must be from " + least + " to " + most + ", not " + given);
        }
    }
}
