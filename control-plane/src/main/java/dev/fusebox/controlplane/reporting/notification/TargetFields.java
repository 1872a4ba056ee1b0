package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import java.net.URI;

/** What an admin writes to add a target. */
final class TargetFields {
    static final Field<String> NAME = Field.required("name", Texts.NAME, "");
    static final Field<String> URL = Field.required("url", Texts.LINK, "");
    static final Field<Target.Format> FORMAT =
            Field.defaulting("format", Choices.of(Target.Format.class), "json", "json by default.");
    static final Field<String> DASHBOARD_URL =
            Field.optional("dashboardUrl", Texts.LINK, "With it, each message links to the page that it concerns.");

    @RequestSchema("TargetRequest")
    static final Shape SHAPE = new Shape(TargetFields::check, NAME, URL, FORMAT, DASHBOARD_URL);

    private TargetFields() {}

    private static void check(Values request) {
        URI url = URI.create(request.get(URL));
        if (url.getHost() == null || url.getPort() > 65_535) {
            throw URL.invalid("must have a host of letters, digits, dots and dashes, and a port up to 65535");
        }
        if (url.getUserInfo() != null) {
            throw URL.invalid("must not hold a user or a password; check the signature instead");
        }
    }
}
