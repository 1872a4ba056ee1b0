package dev.fusebox.controlplane.reporting.traffic;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The stream that reports come on.
 *
 * @param onStored told the numbers of those that are in the database
 */
public record ReportSource(UUID startId, String service, String instance, Consumer<List<Long>> onStored) {}
