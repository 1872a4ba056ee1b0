package dev.fusebox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter().importPath("target/classes");

    @Test
    void theProtocolNeedsOnlyCoreAndTheAgentNeverTheServer() {
        noClasses()
                .that()
                .resideInAPackage("dev.fusebox.protocol..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.fusebox.internal.agent", "dev.fusebox.internal.link", "dev.fusebox.internal.snapshot")
                .check(AGENT);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.fusebox.controlplane..")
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
