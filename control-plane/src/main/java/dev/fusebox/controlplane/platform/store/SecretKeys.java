package dev.fusebox.controlplane.platform.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.util.HashUtil;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Encrypts what the database must keep and a backup must not give away. The first key encrypts, and any may decrypt. */
@Singleton
public class SecretKeys {
    public static final String PROPERTY = "fusebox.secret-keys";

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Map<String, SecretKeySpec> byId = new LinkedHashMap<>();

    SecretKeys(@ConfigProperty(name = PROPERTY) List<String> keys) {
        keys.forEach(key -> byId.put(
                HashUtil.sha256(key).substring(0, 16),
                new SecretKeySpec(HexFormat.of().parseHex(key), "AES")));
    }

    /** The value of {@link #PROPERTY}. A source may be a token, whose plain hash the database holds, so a label goes in too. */
    public static String derive(List<String> sources) {
        return sources.stream()
                .map(source -> HashUtil.sha256("Fusebox secret key\n" + source))
                .collect(Collectors.joining(","));
    }

    /** That of the key which encrypts. */
    public String currentId() {
        return ids().get(0);
    }

    public List<String> ids() {
        return List.copyOf(byId.keySet());
    }

    public String encrypt(String text) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, currentId(), nonce).doFinal(text.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(nonce.length + encrypted.length)
                            .put(nonce)
                            .put(encrypted)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String decrypt(String keyId, String stored) {
        byte[] bytes = Base64.getDecoder().decode(stored);
        try {
            return new String(
                    cipher(Cipher.DECRYPT_MODE, keyId, bytes).doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                    UTF_8);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("An encrypted value in the database is damaged", e);
        }
    }

    private Cipher cipher(int mode, String keyId, byte[] nonceFirst) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                Objects.requireNonNull(byId.get(keyId)),
                new GCMParameterSpec(TAG_BITS, nonceFirst, 0, NONCE_BYTES));
        return cipher;
    }
}
