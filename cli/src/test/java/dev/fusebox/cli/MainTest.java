package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.sun.net.httpserver.HttpServer;
import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What needs no control plane. The rest is tried end to end. */
class MainTest {
    private static final String POLICY = "name: pay\nendpoint: payments/*\nbreaker: {openFor: 30s}\n";

    private final Map<String, String> environment = new HashMap<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void haveNoServer() {
        environment.put("HOME", folder.toString());
    }

    @Test
    void filesAreMergedOnlyWhenAskedAndOnlyInAClearOrder() throws IOException {
        Path shared = Files.createDirectory(folder.resolve("shared"));
        Path inside = Files.writeString(shared.resolve("a.yaml"), POLICY);
        Path production = Files.writeString(folder.resolve("production.yaml"), POLICY.replace("30s", "1m"));

        assertThat(run("validate", shared.toString(), production.toString())).isEqualTo(1);
        assertThat(run("validate", "--merge", shared.toString(), production.toString()))
                .isZero();
        assertThat(run("validate", "--merge", shared.toString(), inside.toString()))
                .isEqualTo(1);
        assertThat(err.toString())
                .contains("is also that of", "Valid: 1 policy in 2 files", "an earlier path has this already");
    }

    @Test
    void aFoldersFilesAreNotMergedWithEachOther() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), POLICY);
        Files.writeString(folder.resolve("b.yaml"), POLICY.replace("payments", "refunds"));

        assertThat(run("validate", "--merge", folder.toString())).isEqualTo(1);
        assertThat(err.toString()).contains("b.yaml:1: name pay is also that of");
    }

    @Test
    void anEmptyLayerIsRefusedUnlessItSaysThatItHasNoItems() throws IOException {
        String shared = Files.writeString(folder.resolve("shared.yaml"), POLICY).toString();
        Path production = Files.writeString(folder.resolve("production.yaml"), "\uFEFF\r\n");

        assertThat(run("apply", "--merge", shared, "-", "--yes")).isEqualTo(1);
        assertThat(run("validate", "--merge", shared, production.toString())).isEqualTo(1);
        assertThat(err.toString()).contains("standard input: this is empty", "production.yaml: this is empty");

        Files.writeString(production, "items: []");
        assertThat(run("validate", "--merge", shared, production.toString())).isZero();
    }

    @Test
    void anExportsOptionsMustFitItsFormat() {
        assertThat(run("export", "--beside-agents")).isEqualTo(2);
        assertThat(run("export", "--format", "linkerd")).isEqualTo(2);
        assertThat(err.toString()).contains("--beside-agents needs --format istio", "not \"linkerd\"");
    }

    @Test
    void aFolderIsReadWithAllBelowItThatIsNotHidden() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), POLICY, StandardCharsets.UTF_16);
        Files.writeString(
                Files.createDirectory(folder.resolve("team")).resolve("b.YML"), POLICY.replace("pay", "mail"));
        Files.writeString(Files.createDirectory(folder.resolve(".github")).resolve("ci.yml"), "on: push");
        Files.createSymbolicLink(folder.resolve("team/loop"), folder);

        assertThat(run("validate", folder.toString(), folder.resolve("a.yaml").toString()))
                .isZero();
        assertThat(err.toString()).isEqualTo("Valid: 2 policies in 2 files.\n");
    }

    @Test
    void aFaultIsGivenToPeopleAndToScripts() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), POLICY.replace("30s", "30"));

        assertThat(run("validate", file.toString(), "--output", "json")).isEqualTo(1);
        assertThat(err.toString()).startsWith(file + ":3: breaker.openFor must be a duration");
        assertThat(Output.JSON.readTree(out.toString()).at("/faults/0/field").asText())
                .isEqualTo("breaker.openFor");
    }

    @Test
    void filesThatCannotBeReadAreNamed() throws IOException {
        Path latin = Files.writeString(
                folder.resolve("latin.yaml"), POLICY + "description: Café au lait", StandardCharsets.ISO_8859_1);
        Path large = Files.write(folder.resolve("large.yaml"), new byte[SourceFile.MAX_BYTES + 1]);
        Path empty = Files.createDirectory(folder.resolve("empty"));

        assertThat(Stream.of(latin, large, empty, folder.resolve("absent"))
                        .map(path -> run("validate", path.toString())))
                .containsOnly(1);
        assertThat(err.toString())
                .containsSubsequence(
                        "save it as UTF-8",
                        "limit of 8 MB",
                        "has no .yaml or .yml file",
                        "absent: there is no such file");
    }

    @Test
    void anImportPrintsAPolicyFileAndKeepsItsReportApart() throws IOException {
        Path file = Files.writeString(
                folder.resolve("application.yml"),
                "resilience4j.retry.instances.pay: {maxAttempts: 2, colour: \"\\e[31m\"}");

        assertThat(run("import", file.toString(), "--service", "shop")).isZero();
        assertThat(PolicyFiles.read(List.of(new SourceFile("out", out.toString()))))
                .extracting(Policy::name)
                .containsExactly("shop-pay");
        assertThat(err.toString())
                .containsSubsequence("Carried over (1)", "Left out (1)", "idempotent")
                .doesNotContain("\u001B");
        assertThat(run("import", file.toString())).isEqualTo(2);
        assertThat(run("import", file.toString(), "--service", "shop", "--all-services"))
                .isEqualTo(2);
    }

    @Test
    void theLocalAdminTokenServesOnlyThisMachine() throws IOException {
        assertThat(run("status")).isEqualTo(4);
        assertThat(err.toString()).contains("Start one with fusebox serve");
        Files.writeString(
                Files.createDirectories(folder.resolve(".fusebox/data")).resolve("tokens.env"),
                "FUSEBOX_ADMIN_TOKEN=secret\n");
        environment.put("FUSEBOX_PORT", "7099");

        assertThat(ServerAccess.of(null, environment))
                .isEqualTo(new ServerAccess(List.of(URI.create("http://127.0.0.1:7099")), "secret", Optional.empty()));
        assertThatThrownBy(() -> ServerAccess.of("https://fusebox.example", environment))
                .hasMessageStartingWith("Set FUSEBOX_TOKEN");
        assertThatThrownBy(() -> ServerAccess.of("localhost:7070", environment))
                .hasMessageContaining("must look like http://host:7070");
    }

    @Test
    void eachAddressIsTriedAndWhatIsNoControlPlaneIsCalledSo() throws IOException {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.start();
        try (Socket unused = new Socket()) {
            unused.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String closed = "http://127.0.0.1:" + unused.getLocalPort();
            environment.put("FUSEBOX_TOKEN", "t");

            assertThat(run("status", "--url", closed)).isEqualTo(3);
            assertThat(run(
                            "status",
                            "--url",
                            closed + ",http://127.0.0.1:" + other.getAddress().getPort()))
                    .isEqualTo(3);
            assertThat(err.toString())
                    .containsSubsequence("nothing listens there", "does not answer as a control plane does: HTTP 404");
        } finally {
            other.stop(0);
        }
    }

    @Test
    void aWriteThatAProxyCannotAnswerIsSentAgainUnderItsKey() throws IOException {
        List<String> keys = new CopyOnWriteArrayList<>();
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            exchange.sendResponseHeaders(502, -1);
            exchange.close();
        });
        proxy.start();
        try {
            environment.put("FUSEBOX_TOKEN", "t");

            assertThat(run(
                            "force-open",
                            "a",
                            "--reason",
                            "r",
                            "--url",
                            "http://127.0.0.1:" + proxy.getAddress().getPort()))
                    .isEqualTo(3);
            assertThat(keys).hasSize(3).containsOnly(keys.get(0));
            assertThat(err.toString()).containsSubsequence("HTTP 502", "may have been saved");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void theSchemaTakesPolicyFilesAndRefusesMistakes() throws IOException {
        run("schema");
        JsonSchema schema =
                JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(out.toString());

        assertThat(Path.of("../docs/policy.schema.json")).hasContent(out.toString());
        assertThat(schema.validate(POLICY, InputFormat.YAML)).isEmpty();
        assertThat(schema.validate("items: [{name: a, endpoint: a, retry: {maxDelay: unlimited}}]", InputFormat.YAML))
                .isEmpty();
        assertThat(schema.validate(POLICY.replace("30s", "soon"), InputFormat.YAML))
                .isNotEmpty();
        assertThat(schema.validate(POLICY.replace("openFor", "openFr"), InputFormat.YAML))
                .isNotEmpty();
    }

    @Test
    void theReferenceHasEveryCommandOptionAndExitCodeAndEveryExampleParses() throws IOException {
        String reference = Files.readString(Path.of("../docs/reference/cli.md"));
        Stream.of(Exit.values()).forEach(exit -> assertThat(reference).contains("| " + exit.code + " | "));
        List<CommandLine> commands = program().getSubcommands().values().stream()
                .flatMap(command -> command.getSubcommands().isEmpty()
                        ? Stream.of(command)
                        : command.getSubcommands().values().stream())
                .toList();

        assertThat(commands).hasSizeGreaterThan(20).allSatisfy(command -> {
            assertThat(reference)
                    .contains("`" + command.getCommandSpec().qualifiedName().substring("fusebox ".length()));
            command.getCommandSpec()
                    .options()
                    .forEach(option -> assertThat(reference).contains(option.longestName()));
            for (String example : command.getCommandSpec().usageMessage().footer()) {
                if (example.startsWith("  fusebox ")) {
                    program()
                            .parseArgs(example.replaceAll("'[^']*'", "quoted")
                                    .replaceFirst(" [>|].*", "")
                                    .substring("  fusebox ".length())
                                    .split(" ", -1));
                }
            }
        });
    }

    private CommandLine program() {
        return new Main(environment, InputStream.nullInputStream())
                .commandLine(new PrintWriter(out, true), new PrintWriter(err, true));
    }

    private int run(String... args) {
        return program().execute(args);
    }
}
