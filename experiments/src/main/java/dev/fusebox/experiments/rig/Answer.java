package dev.fusebox.experiments.rig;

import org.jspecify.annotations.Nullable;

/**
 * How one request to the service went.
 *
 * @param due when it was to be sent, in seconds
 * @param millis from its sending to its end
 * @param body that of a 200 within the caller's patience, and otherwise null
 */
public record Answer(
        String route, double due, double millis, @Nullable String body) {

    public boolean served() {
        return body != null;
    }

    public boolean says(String text) {
        return text.equals(body);
    }
}
