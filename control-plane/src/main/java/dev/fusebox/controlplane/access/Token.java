package dev.fusebox.controlplane.access;

import java.security.Principal;

/** A token that the server knows. Its name is the author of what is done with it. */
record Token(String name, Role role, String hash) implements Principal {
    @Override
    public String getName() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
