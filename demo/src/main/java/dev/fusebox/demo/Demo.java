package dev.fusebox.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Starts the control plane and the shop, and takes it all down again on a signal. Its argument is the server's jar. */
public final class Demo {
    /** Held, because the JDK forgets the level of a logger that nobody holds. */
    private static final Logger AGENT_LOG = Logger.getLogger("dev.fusebox");

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private boolean stopping;

    private Demo() {}

    public static void main(String... args) throws InterruptedException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s %5$s%6$s%n");
        AGENT_LOG.setLevel(Level.WARNING);
        Demo demo = new Demo();
        Runtime.getRuntime().addShutdownHook(new Thread(demo::stop, "demo-shutdown"));
        try {
            System.exit(demo.run(Path.of(args[0])));
        } catch (IOException e) {
            if (!demo.isStopping()) {
                System.err.println("The demo cannot go on: " + e.getMessage());
            }
            System.exit(1);
        }
    }

    private int run(Path serverJar) throws IOException, InterruptedException {
        TemporaryDirectory scratch = start(TemporaryDirectory::new);
        ControlPlane server = start(() -> new ControlPlane(serverJar, scratch.resolve("data")));
        if (!server.awaitReady()) {
            // It has said why.
            return server.awaitExit();
        }
        RestClient rest = new RestClient(server.url(), server.token("FUSEBOX_ADMIN_TOKEN"));
        Policies.seed(rest);
        Dependencies dependencies = start(Dependencies::new);
        String agentToken = server.token("FUSEBOX_AGENT_TOKEN");
        MetricsServer metrics = start(() -> new MetricsServer(server.url()));
        Shop shop = start(() -> new Shop(server.url(), agentToken, scratch.resolve("cache"), dependencies, metrics));
        ScriptedOutages story = start(() -> new ScriptedOutages(dependencies, shop));
        ControlPage switchboard = start(() -> new ControlPage(dependencies, story));

        List.of(
                        "",
                        "The demo is running: a control plane at " + server.url() + ", and a shop of " + shop.describe()
                                + ".",
                        "",
                        "  Sign in (works once):           " + server.url() + rest.signInPath(),
                        "  Break and mend dependencies:    " + switchboard.url(),
                        "  Tokens:                         " + server.whereTokensAre(),
                        "  Targets for Prometheus:         " + metrics.targetsUrl(),
                        "",
                        "The shop wants more calls to " + Dependencies.PARTNER
                                + " than that partner's quota allows. The dashboard's Limits page shows how they are shared.",
                        "",
                        "Press Ctrl-C to stop.",
                        "")
                .forEach(System.out::println);
        return server.awaitExit();
    }

    /** A signal can come at any moment, so starting a part and noting it are one step. */
    private synchronized <T extends AutoCloseable> T start(Starter<T> starter) throws IOException {
        if (stopping) {
            throw new IOException("it is stopping");
        }
        T part = starter.start();
        started.push(part);
        return part;
    }

    private synchronized boolean isStopping() {
        return stopping;
    }

    private synchronized void stop() {
        stopping = true;
        AGENT_LOG.setLevel(Level.OFF);
        for (AutoCloseable part : started) {
            try {
                part.close();
            } catch (Exception e) {
                System.err.println("Could not clean up: " + e);
            }
        }
    }

    private interface Starter<T> {
        T start() throws IOException;
    }
}
