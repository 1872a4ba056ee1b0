package dev.fusebox.internal.fleet;

/** So many turns of a limit of so many calls, which an instance may use when it has no lease. */
public record FallbackShare(int turns, int calls) {}
