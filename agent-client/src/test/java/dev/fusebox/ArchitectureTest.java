package dev.fusebox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter().importPath("target/classes");

    @Test
    void onlyTheAgentItselfKnowsTheLink() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.snapshot", "..internal.http")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..internal.link", "..internal.agent")
                .check(AGENT);
    }

    @Test
    void theLinkReadsOnlyTheClockThatItIsGiven() {
        noClasses()
                .that()
                .resideInAPackage("..internal.link")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(AGENT);
    }

    @Test
    void onlyTheLinkTouchesTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.fusebox.internal.link", "dev.fusebox.protocol..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.grpc..")
                .check(AGENT);
    }
}
