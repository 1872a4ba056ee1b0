package dev.fusebox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.format.RetryAfter;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.SystemEnvironment;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.fusebox");

    @Test
    void coreNeedsOnlyTheJdk() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "javax.net.ssl", "javax.crypto..", "dev.fusebox..", "org.jspecify..")
                .check(CORE);
    }

    @Test
    void theInternalPackagesHaveNoCycle() {
        slices().matching("dev.fusebox.internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CORE);
    }

    @Test
    void timeAndRandomnessComeThroughTheOneSeam() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..time")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleNameEndingWith("Random")
                .check(CORE);
    }

    /** Only a date in a Retry-After header is compared with it, and only the probes of an adaptive limit are aligned by it. */
    @Test
    void nothingThatMeasuresTimeCanSeeTheWallClock() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Verdict.class, RetryAfter.class, SystemEnvironment.class)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.(time\\.(Clock|Instant.*|.*Date.*)|util\\.(Date|Calendar|Timer))")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CORE);
        noClasses()
                .that()
                .doNotBelongToAnyOf(AdaptiveLimit.class)
                .should()
                .callMethod(Environment.class, "timeOfDay")
                .check(CORE);
    }
}
