package dev.fusebox.experiments.rig;

import java.io.IOException;

/** Makes the body of a 200. If it throws, the answer is a 503. */
@FunctionalInterface
public interface Handler {
    String handle() throws IOException, InterruptedException;
}
