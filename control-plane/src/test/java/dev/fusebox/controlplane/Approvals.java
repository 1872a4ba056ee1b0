package dev.fusebox.controlplane;

import dev.fusebox.controlplane.editing.policy.ApprovalSetting;
import io.quarkus.test.junit.QuarkusMock;
import io.restassured.response.Response;

/** Sets FUSEBOX_APPROVAL on the server that the tests share, until the test ends. */
public final class Approvals {
    private Approvals() {}

    public static void require(boolean required) {
        QuarkusMock.installMockForType(new ApprovalSetting(required) {}, ApprovalSetting.class);
    }

    /** Checks that the write was made to wait, and gives its number. */
    public static int waiting(Response write) {
        Api.assertProblem(write, 409, "approval", "waits for a second person");
        return write.path("changeRequest");
    }
}
