package dev.fusebox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Locations;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ShadedJarIT {
    private static final Path JAR = Path.of(System.getProperty("agent.jar"));
    private static final Pattern API = Pattern.compile("(?!.*/test-classes/).*/dev/fusebox/(spi/)?[^/]+");

    /** Annotations, libraries that are used only if the service has them, and names in Okio's table of inner classes. */
    private static final String MAY_BE_ABSENT =
            ".*\\.annotations?\\..*|org\\.slf4j\\..*|io\\.opentelemetry\\..*|java\\.lang\\.Thread\\$Builder.*";

    @Test
    void itIsNoLargerThanItsTarget() throws IOException {
        assertThat(Files.size(JAR)).isLessThanOrEqualTo(2_200_000);
    }

    @Test
    void itNeedsNoClassButThoseOfThreeJdkModules() {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        assertThat(ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:class", JAR.toString()))
                .isZero();

        // Each is a class, "->", the class that it needs, and where that is.
        List<String[]> references = text.toString()
                .lines()
                .filter(line -> line.startsWith(" "))
                .map(line -> line.strip().split(" +", 4))
                .toList();

        assertThat(references.stream()
                        .filter(reference -> !reference[2].matches(MAY_BE_ABSENT))
                        .map(reference -> reference[3].equals("not found") ? reference[2] : reference[3])
                        .distinct())
                .containsExactlyInAnyOrder(JAR.getFileName().toString(), "java.base", "java.logging", "java.net.http");
    }

    @Test
    void everyClassInItPassesTheVerifier() throws Exception {
        try (AgentJar jar = new AgentJar(JAR)) {
            assertThat(jar.classNames()).contains(Fusebox.class.getName());
            for (String name : jar.classNames()) {
                // This links the class without initialising it.
                assertThatCode(jar.loadClass(name)::getDeclaredMethods).as(name).doesNotThrowAnyException();
            }
        }
    }

    @Test
    void itsPublicApiIsDeclaredAsItWasCompiled() throws Exception {
        try (AgentJar jar = new AgentJar(JAR)) {
            JavaClasses compiled = new ClassFileImporter()
                    .withImportOption(location -> location.matches(API))
                    .importLocations(Locations.ofPackage("dev.fusebox"));
            assertThat(compiled.contain(Guard.class) && compiled.contain(Fusebox.class))
                    .isTrue();

            for (JavaClass type : compiled) {
                assertThat(Declarations.of(jar.loadClass(type.getName())))
                        .containsExactlyInAnyOrderElementsOf(Declarations.of(type.reflect()));
            }
        }
    }

    @Test
    void aStackTraceNamesItsClassesMethodsAndLines(@TempDir Path folder) throws Exception {
        Path broken = Files.writeString(folder.resolve("policies.yaml"), "name: [");

        try (AgentJar jar = new AgentJar(JAR)) {
            Throwable compiled = failureToBuild(Fusebox.class, broken);
            Throwable shrunk = failureToBuild(jar.loadClass(Fusebox.class.getName()), broken);

            assertThat(shrunk).hasMessage(compiled.getMessage());
            assertThat(ownFrames(shrunk.getCause()))
                    .anyMatch(frame -> frame.contains(".PolicyFiles.forEach(PolicyFiles.java:"))
                    .anyMatch(frame -> frame.contains(".DefaultsFile.read(DefaultsFile.java:"))
                    .isEqualTo(ownFrames(compiled.getCause()));
        }
    }

    @Test
    void everythingInItIsUnderItsOwnName() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .contains("META-INF/LICENSE", "META-INF/NOTICE", "META-INF/licenses/protobuf.txt")
                    .allMatch(
                            name -> name.matches(
                                    "dev/fusebox/((spi/)?\\w[\\w$-]*\\.class|internal/.*)|META-INF/(MANIFEST.MF|LICENSE|NOTICE|licenses/.*|services/dev\\.fusebox\\..*)"));
        }
    }

    @Test
    void itsPomHasNoDependencyThatAUserWouldGet() throws Exception {
        InputSource pom =
                new InputSource(Path.of("dependency-reduced-pom.xml").toUri().toString());

        String inherited = XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        "/*/*[local-name()='dependencies']/*[not(*[local-name()='scope'][.='test' or .='provided'])]",
                        pom);

        assertThat(inherited).isBlank();
    }

    @Test
    void itsPublicApiShowsOnlyItsOwnTypesAndTheJdks() throws IOException {
        JavaClasses api;
        try (JarFile jar = new JarFile(JAR.toFile())) {
            api = new ClassFileImporter()
                    .withImportOption(location -> !location.contains("/internal/"))
                    .importJar(jar);
        }
        assertThat(api.contain(Fusebox.class)).isTrue();

        List<String> leaks = api.stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getAllMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> member.getAllInvolvedRawTypes().stream()
                        .anyMatch(used -> used.getPackageName().startsWith("dev.fusebox.internal")))
                .map(JavaMember::getFullName)
                .toList();

        assertThat(leaks).isEmpty();
    }

    private static Throwable failureToBuild(Class<?> fusebox, Path defaultsFile) throws ReflectiveOperationException {
        Object builder = fusebox.getMethod("builder", String.class).invoke(null, "checkout");
        builder.getClass().getMethod("defaultsFile", Path.class).invoke(builder, defaultsFile);
        Method build = builder.getClass().getMethod("build");
        return catchThrowable(() -> build.invoke(builder)).getCause();
    }

    private static List<String> ownFrames(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().contains(".reflect."))
                .filter(frame -> frame.getClassName().startsWith("dev.fusebox."))
                .map(frame -> frame.toString().replace("internal.shaded.", ""))
                .toList();
    }
}
