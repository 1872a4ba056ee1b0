package dev.fusebox.controlplane.platform.api;

import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An error, in the form of RFC 9457. */
@Schema(description = "An error, in the form of RFC 9457. field is the path to the input at fault.")
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable String field,

        @Schema(description = "Why the change is dangerous, when field is confirm.") @Nullable
        List<String> risks,

        @Schema(description = "The value of confirm that accepts these risks.") @Nullable
        String confirmation,

        @Schema(description = "The number under which the change waits for a second person, when field is approval.")
        @Nullable
        Long changeRequest) {
    public static final String MEDIA_TYPE = "application/problem+json";

    static Problem of(int status, String detail, @Nullable String field) {
        Response.Status known = Response.Status.fromStatusCode(status);
        String title = known == null ? "Error" : known.getReasonPhrase();
        return new Problem("about:blank", title, status, detail, field, null, null, null);
    }

    static Problem unconfirmed(List<String> risks, String confirmation) {
        String detail = String.join(" ", risks) + " Nothing was changed. To go ahead, repeat the request with confirm="
                + confirmation + ".";
        return new Problem("about:blank", "Conflict", 409, detail, Confirmation.PARAMETER, risks, confirmation, null);
    }

    /** It is no success, so that no client takes the change for saved. */
    public static Problem awaitingApproval(long changeRequest) {
        String detail =
                "Nothing is saved yet. The change is for every service, so it waits for a second person, as change request "
                        + changeRequest + ".";
        return new Problem("about:blank", "Conflict", 409, detail, "approval", null, null, changeRequest);
    }
}
