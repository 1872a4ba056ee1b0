package dev.fusebox.controlplane;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.persistence.Entity;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SERVER = new ClassFileImporter().importPath("target/classes");

    @Test
    void theServerNeverDependsOnTheAgentOrItsEngine() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.fusebox\\.(Fusebox|Guard|internal\\.(agent|link|snapshot|engine|endpoint|attempt|call|shaded)\\.).*")
                .check(SERVER);
    }

    @Test
    void featuresHaveNoCycle() {
        slices().matching("dev.fusebox.controlplane.(*).(*)")
                .should()
                .beFreeOfCycles()
                .check(SERVER);
    }

    @Test
    void policiesAndOverridesNeverCallWhatDeliversThem() {
        noClasses()
                .that()
                .resideInAnyPackage("..editing.policy", "..editing.override")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..delivery..", "..fleet")
                .check(SERVER);
    }

    @Test
    void theTimelineAndThePlatformKnowNothingOfTheFeatures() {
        noClasses()
                .that()
                .resideInAnyPackage("..history", "..platform.api", "..platform.store")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..controlplane.access..", "..editing..", "..delivery..", "..tuning..")
                .check(SERVER);
    }

    @Test
    void entitiesStayInTheirPackage() {
        classes()
                .that()
                .areAnnotatedWith(Entity.class)
                .should()
                .bePackagePrivate()
                .check(SERVER);
    }
}
