package dev.fusebox.controlplane.delivery.admission;

/** A connection or a stream that waits for its turn. */
public interface Applicant {
    /** Called on any thread. It goes on with its work on its event loop, and then says so there, even if it has ended. */
    void admit(Runnable done);
}
