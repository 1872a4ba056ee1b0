package dev.fusebox.controlplane.reporting.notification;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a message in its target's format. */
@Singleton
class Payloads {
    private static final int SLACK_SECTION = 3000;

    private final ObjectMapper json;

    Payloads(ObjectMapper json) {
        this.json = json;
    }

    String write(Message message, Target.Format format, @Nullable String dashboardUrl) {
        Optional<String> link =
                Optional.ofNullable(dashboardUrl).map(base -> base.replaceAll("/+$", "") + page(message));
        if (format == Target.Format.JSON) {
            ObjectNode fields = json.valueToTree(message);
            link.ifPresent(address -> fields.put("link", address));
            return fields.toString();
        }
        String text = (message.environment() == null ? "" : "[" + message.environment() + "] ") + message.text();
        // Plain text, so that a name can neither ping a channel nor pass for a link. The fallback text is always
        // markup.
        List<Object> blocks = new ArrayList<>(List.of(section(
                "plain_text",
                text.substring(
                        0,
                        text.offsetByCodePoints(0, Math.min(SLACK_SECTION, text.codePointCount(0, text.length())))))));
        link.ifPresent(address -> blocks.add(section("mrkdwn", "<" + escaped(address) + "|Open Fusebox>")));
        return json.valueToTree(Map.of("text", escaped(text), "blocks", blocks)).toString();
    }

    private static String page(Message message) {
        if (message.dependency() != null) {
            return "/?search=" + URLEncoder.encode(message.dependency(), StandardCharsets.UTF_8);
        }
        return message.override() == null ? "/" : "/overrides";
    }

    private static Object section(String type, String text) {
        return Map.of("type", "section", "text", Map.of("type", type, "text", text));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
