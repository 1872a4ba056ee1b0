/** What Fusebox does to a call, as events on the caller's OpenTelemetry span. */
@NullMarked
package dev.fusebox.opentelemetry;

import org.jspecify.annotations.NullMarked;
