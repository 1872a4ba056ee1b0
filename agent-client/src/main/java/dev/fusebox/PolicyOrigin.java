package dev.fusebox;

import org.jspecify.annotations.NullMarked;

/**
 * Where the policies that an agent runs came from. Defaults from code apply beside any of them. A later release may add to
 * these.
 */
@NullMarked
public enum PolicyOrigin {
    /** The control plane has sent or confirmed them since the agent was built. The link may have been lost since. */
    CONTROL_PLANE,
    /** An earlier run left them in the cache, and the control plane has not answered yet. */
    CACHE,
    /** The defaults file, since there is no cache and no answer from a control plane. */
    DEFAULTS_FILE,
    /** There are only those that code gives, as defaults or through a {@link dev.fusebox.spi.PolicySource}. */
    CODE,
    /** There are none, so calls pass through unprotected. */
    NONE
}
