package dev.fusebox.mesh;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names that Kubernetes and Istio accept. */
final class KubernetesNames {
    private static final int MAX_LABEL = 63;
    private static final int MAX_SUBDOMAIN = 253;
    private static final int DIGEST_BYTES = 5;

    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern NAMESPACE = Pattern.compile(LABEL);
    private static final Pattern SUBDOMAIN = Pattern.compile(LABEL + "(\\." + LABEL + ")*");
    private static final Pattern NO_HOST = Pattern.compile("[^.]{64}|(^|\\.)[0-9]+$");
    private static final Pattern LABEL_VALUE = Pattern.compile("[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?");
    private static final Pattern REFUSED = Pattern.compile("[^a-z0-9]+");

    private KubernetesNames() {}

    static boolean isNamespace(String name) {
        return name.length() <= MAX_LABEL && NAMESPACE.matcher(name).matches();
    }

    static boolean isSubdomain(String name) {
        return name.length() <= MAX_SUBDOMAIN && SUBDOMAIN.matcher(name).matches();
    }

    /** Istio also refuses a part of more than 63 characters, and a last part that is a number. */
    static boolean isHost(String name) {
        return isSubdomain(name) && !NO_HOST.matcher(name).find();
    }

    static boolean isLabelValue(String value) {
        return LABEL_VALUE.matcher(value).matches();
    }

    static boolean isLabelKey(String key) {
        int slash = key.indexOf('/');
        return isLabelValue(key.substring(slash + 1)) && (slash < 0 || isSubdomain(key.substring(0, slash)));
    }

    /**
     * A resource's name. It always ends in a digest of the text, so two texts that are cleaned alike stay apart, and no
     * name depends on what else is exported.
     */
    static String resourceName(String text) {
        String digest = HexFormat.of().formatHex(sha256(text), 0, DIGEST_BYTES);
        String cleaned =
                REFUSED.matcher("fusebox-" + text.toLowerCase(Locale.ROOT)).replaceAll("-");
        String start = cleaned.substring(0, Math.min(cleaned.length(), MAX_LABEL - digest.length() - 1));
        return start + (start.endsWith("-") ? "" : "-") + digest;
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
