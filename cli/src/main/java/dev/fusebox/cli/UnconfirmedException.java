package dev.fusebox.cli;

import java.util.List;

/** The control plane wants these risks accepted before it makes a change. */
final class UnconfirmedException extends RuntimeException {
    final transient List<String> risks;

    /** The value of the parameter {@code confirm} that accepts them. */
    final String confirmation;

    UnconfirmedException(List<String> risks, String confirmation) {
        super(String.join(" ", risks), null, false, false);
        this.risks = risks;
        this.confirmation = confirmation;
    }
}
