package dev.fusebox.controlplane.process.tls;

import dev.fusebox.controlplane.process.settings.StartupException;
import dev.fusebox.controlplane.process.settings.TlsFiles;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.KeyStoreBuilderParameters;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The last good certificate and key. The JDK's PKIX key manager asks for them anew in each handshake. */
final class RenewableKeys extends KeyStore.Builder {
    private static final Logger LOG = Logger.getLogger(RenewableKeys.class);
    private static final String ALIAS = "server";

    private final TlsFiles files;
    private final KeyStore.PasswordProtection inMemoryOnly = new KeyStore.PasswordProtection(new char[0]);
    private volatile KeyStore store;
    private String fingerprint;
    private @Nullable String lastProblem;

    RenewableKeys(TlsFiles files) {
        this.files = files;
        this.fingerprint = files.fingerprint();
        this.store = storeOf(files.load());
    }

    KeyManagerFactory managers() {
        try {
            KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
            managers.init(new KeyStoreBuilderParameters(this));
            return managers;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized void renew() {
        try {
            String found = files.fingerprint();
            if (!found.equals(fingerprint)) {
                store = storeOf(files.load());
                fingerprint = found;
                LOG.infof("Now serving the renewed certificate in %s", files.certificate());
            }
            lastProblem = null;
        } catch (StartupException e) {
            String problem = String.valueOf(e.getMessage());
            if (!problem.equals(lastProblem)) {
                LOG.warnf("%s The last good certificate stays in use.", problem);
            }
            lastProblem = problem;
        }
    }

    @Override
    public KeyStore getKeyStore() {
        return store;
    }

    @Override
    public KeyStore.ProtectionParameter getProtectionParameter(String alias) {
        return inMemoryOnly;
    }

    /** JKS, because PKCS#12 would stretch its password in every handshake. */
    private KeyStore storeOf(KeyStore.PrivateKeyEntry pair) {
        try {
            KeyStore fresh = KeyStore.getInstance("JKS");
            fresh.load(null, null);
            fresh.setEntry(ALIAS, pair, inMemoryOnly);
            return fresh;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
