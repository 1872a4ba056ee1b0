package dev.fusebox.internal.link;

import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.tls.Trust;
import dev.fusebox.protocol.Wire;
import io.grpc.ManagedChannel;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;

/** Opens a new channel for each attempt, to each address in turn, so that names are resolved afresh. */
public final class Dialer {
    private static final String[] TLS_VERSIONS = {"TLSv1.3", "TLSv1.2"};
    private static final String[] CIPHERS = {
        "TLS_AES_128_GCM_SHA256",
        "TLS_AES_256_GCM_SHA384",
        "TLS_CHACHA20_POLY1305_SHA256",
        "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
        "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
        "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
        "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"
    };

    private final List<Address> addresses;
    private final String token;
    private final Optional<TlsSockets> sockets;
    private final ThreadPoolExecutor network;
    private int turn;

    public Dialer(List<Address> addresses, String token, Optional<Trust> trust, DaemonThreads threads) {
        this.addresses = addresses;
        this.token = token;
        this.network = (ThreadPoolExecutor) Executors.newCachedThreadPool(threads.named("fusebox-network"));
        network.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        this.sockets = trust.map(authorities -> new TlsSockets(authorities, network));
        // A fleet spreads over the addresses, where it would otherwise all pick the first.
        this.turn = ThreadLocalRandom.current().nextInt(addresses.size());
    }

    Address next() {
        turn = (turn + 1) % addresses.size();
        return addresses.get(turn);
    }

    /** Every executor is the agent's own, because gRPC's shared ones would outlive it. Callbacks come on the serial one. */
    ManagedChannel open(Address address, ScheduledExecutorService serial) {
        OkHttpChannelBuilder channel = OkHttpChannelBuilder.forAddress(address.host(), address.port())
                .executor(serial)
                .scheduledExecutorService(serial)
                .transportExecutor(network)
                .offloadExecutor(network)
                .maxInboundMessageSize(Wire.MAX_MESSAGE_BYTES)
                .disableRetry()
                .disableServiceConfigLookUp()
                .intercept(MetadataUtils.newAttachHeadersInterceptor(Wire.withToken(token)));
        if (!address.tls()) {
            return channel.usePlaintext().build();
        }
        sockets.map(TlsSockets::factory).ifPresent(channel::sslSocketFactory);
        // By itself this transport offers only TLS 1.2, and Quarkus accepts only 1.3.
        return channel.tlsConnectionSpec(TLS_VERSIONS, CIPHERS).build();
    }

    void close() {
        network.shutdown();
    }
}
