package dev.fusebox.controlplane.process.settings;

import dev.fusebox.controlplane.access.token.Secrets;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.X509KeyManager;

/** The server's certificate, with any intermediate ones after it, and its key, as PEM files. */
public record TlsFiles(Path certificate, Path key) {
    static final String CERTIFICATE = "FUSEBOX_TLS_CERT";
    static final String KEY = "FUSEBOX_TLS_KEY";

    /** Changes when either file does. Cheap, where loading is not. */
    public String fingerprint() {
        return Secrets.hash(read(CERTIFICATE, certificate).toString() + read(KEY, key));
    }

    /** Gives a pair that belongs together, or refuses with one sentence. */
    public KeyStore.PrivateKeyEntry load() {
        Buffer chain = read(CERTIFICATE, certificate);
        Buffer secret = read(KEY, key);
        String mismatch = "is not the key of the first certificate in " + certificate;
        KeyStore.PrivateKeyEntry pair;
        try {
            pair = parse(chain, secret);
        } catch (Exception e) {
            throw isChain(chain)
                    ? unusable(KEY, key, mismatch + ", or is not RSA or EC in PEM without a passphrase")
                    : unusable(CERTIFICATE, certificate, "is not a whole certificate chain in PEM");
        }
        if (!belongTogether(pair.getPrivateKey(), pair.getCertificate().getPublicKey())) {
            throw unusable(KEY, key, mismatch);
        }
        return pair;
    }

    /** The JDK cannot read every kind of key file. These options need a Vert.x only for reading files themselves. */
    private static KeyStore.PrivateKeyEntry parse(Buffer chain, Buffer secret) throws Exception {
        PemKeyCertOptions pem = new PemKeyCertOptions().setCertValue(chain).setKeyValue(secret);
        String alias = pem.loadKeyStore(null).aliases().nextElement();
        X509KeyManager keys = (X509KeyManager) pem.getKeyManagerFactory(null).getKeyManagers()[0];
        return new KeyStore.PrivateKeyEntry(keys.getPrivateKey(alias), keys.getCertificateChain(alias));
    }

    private static boolean isChain(Buffer pem) {
        try {
            return !CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes()))
                    .isEmpty();
        } catch (CertificateException e) {
            return false;
        }
    }

    private static boolean belongTogether(PrivateKey privateKey, PublicKey publicKey) {
        try {
            Signature signature =
                    Signature.getInstance(privateKey.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            signature.initSign(privateKey);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static Buffer read(String setting, Path file) {
        try {
            return Buffer.buffer(Files.readAllBytes(file));
        } catch (IOException e) {
            throw unusable(setting, file, Files.notExists(file) ? "does not exist" : "this user cannot read as a file");
        }
    }

    private static StartupException unusable(String setting, Path file, String why) {
        return new StartupException(setting + " names " + file + ", which " + why + ".");
    }
}
