package dev.fusebox.controlplane.access.token;

import io.quarkus.runtime.util.HashUtil;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes and hashes tokens, session cookies and link codes. They are long, so a fast hash is enough. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    public static String generate() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static String hash(String secret) {
        return HashUtil.sha256(secret);
    }
}
