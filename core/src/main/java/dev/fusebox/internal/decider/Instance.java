package dev.fusebox.internal.decider;

/** One run of an agent. The id is new for each, and the name may be that of an earlier one. */
public record Instance(String id, String service, String name) {}
