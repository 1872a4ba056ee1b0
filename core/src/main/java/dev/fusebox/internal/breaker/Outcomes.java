package dev.fusebox.internal.breaker;

/** Some calls that ended close together, the last of them so many milliseconds ago. A slow failure counts as both. */
public record Outcomes(long ageMillis, int calls, int failures, int slow) {}
