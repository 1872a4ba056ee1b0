package dev.fusebox.controlplane.editing.policy;

import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Whether FUSEBOX_APPROVAL is fleet-wide on this replica. */
@ApplicationScoped
public class ApprovalSetting {
    public static final String PROPERTY = "fusebox.fleet-wide-approval";

    private final boolean on;

    protected ApprovalSetting(@ConfigProperty(name = PROPERTY, defaultValue = "false") boolean on) {
        this.on = on;
    }

    public boolean isOn() {
        return on;
    }
}
