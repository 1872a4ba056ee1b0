package dev.fusebox.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.internal.tls.Trust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsSocketsTest {
    private Trust trust;

    @BeforeEach
    void writeAnAuthority(@TempDir Path folder) throws Exception {
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init((KeyStore) null);
        byte[] authority = ((X509TrustManager) managers.getTrustManagers()[0]).getAcceptedIssuers()[0].getEncoded();
        trust = Trust.in("caFile", Files.write(folder.resolve("ca"), authority));
    }

    @Test
    void whileAReadHangsTheLastOneServesAndNoOtherIsStarted() {
        List<Runnable> reads = new ArrayList<>();
        TlsSockets sockets = new TlsSockets(trust, reads::add);

        SSLSocketFactory old = sockets.factory();

        assertThat(sockets.factory()).isSameAs(old);
        assertThat(reads).hasSize(1);
        reads.get(0).run();
        assertThat(sockets.factory()).isNotSameAs(old);
    }

    @Test
    void aFileThatHasGoneIsReported() throws Exception {
        TlsSockets sockets = new TlsSockets(trust, Runnable::run);

        Files.delete(trust.pem());

        assertThatThrownBy(sockets::factory).hasMessageEndingWith("does not exist");
    }
}
