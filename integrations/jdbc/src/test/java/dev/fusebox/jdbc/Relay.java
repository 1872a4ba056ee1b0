package dev.fusebox.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The network between a pool and the database, on loopback. Postgres's driver sends each cancel on a new connection. */
final class Relay implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger accepted = new AtomicInteger();
    private final int databasePort = Database.port();
    private final ServerSocket listener;
    private final CompletableFuture<Void> accepting;
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    Relay() {
        try {
            listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        accepting = CompletableFuture.runAsync(this::accept, threads);
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort()
                + "/postgres?user=postgres&ApplicationName=pool&sslmode=disable&cancelSignalTimeout=600&socketTimeout=90";
    }

    /** New connections get no answer until {@link #release}. */
    void holdNewConnections() {
        accepted.set(0);
        gate = new CompletableFuture<>();
    }

    int held() {
        return accepted.get();
    }

    void release() {
        gate.complete(null);
    }

    @Override
    public void close() {
        try {
            listener.close();
            release();
            // A listener can take one more connection until its thread has left accept.
            accepting.join();
            for (Socket socket : sockets) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                sockets.add(client);
                accepted.incrementAndGet();
                gate.join();
                Socket server = new Socket(listener.getInetAddress(), databasePort);
                sockets.add(server);
                threads.execute(() -> copy(client, server));
                threads.execute(() -> copy(server, client));
            }
        } catch (IOException expected) {
            // The relay has been closed.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException expected) {
            // One side has gone, and the other has been told.
        }
    }
}
