package dev.unbunch.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.unbunch.layout.UntypedValues;
import dev.unbunch.platform.Platform;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionDecoder;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.unbunch");
    private static final String[] DECODER = packages(
            "bits net json profile handshake cipher packet bunch control actor capture ip infer session schema replay api stock value codec layout recorded route connection replication handler movement iris obstacle");
    private static final String[] DRIVER = packages("driver world arena demo rerun");
    private static final String[] ANALYSIS = packages(
            "analysis source platform files task text merge summary diagnose advise players table export sql diff redact project dissect annotate");
    private static final String[] PLATFORM = {
        "java..", "javax.crypto..", "org.jspecify..", "com.fasterxml.jackson.core.."
    };

    private static String[] packages(String names) {
        return Stream.of(names.split(" "))
                .map(name -> "dev.unbunch." + name + "..")
                .toArray(String[]::new);
    }

    private static String[] join(String[]... groups) {
        return Stream.of(groups).flatMap(Stream::of).toArray(String[]::new);
    }

    @Test
    void theDecoderNeedsOnlyJacksonCore() {
        classes()
                .that()
                .resideInAnyPackage(DECODER)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(join(DECODER, PLATFORM))
                .check(CLASSES);
    }

    @Test
    void theLibrariesKnowNothingOfTheCommandLine() {
        classes()
                .that()
                .resideInAnyPackage(join(DECODER, DRIVER))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(join(DECODER, DRIVER, PLATFORM))
                .check(CLASSES);
    }

    @Test
    void theAnalysisKnowsNeitherTheCommandLineNorTheDriver() {
        classes()
                .that()
                .resideInAnyPackage(ANALYSIS)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(join(DECODER, ANALYSIS, PLATFORM, new String[] {
                    "com.fasterxml.jackson..",
                    "org.apache.parquet..",
                    "org.duckdb..",
                    "org.apache.arrow..",
                    "com.google.flatbuffers..",
                    "com.github.luben.zstd..",
                    "org.apache.commons.compress.."
                }))
                .check(CLASSES);
    }

    @Test
    void noLibraryAsksForTheHeapOrPrints() {
        noClasses()
                .that()
                .resideInAnyPackage(join(DECODER, DRIVER, ANALYSIS))
                .should()
                .callMethod(Runtime.class, "maxMemory")
                .orShould()
                .accessField(System.class, "out")
                .check(CLASSES);
    }

    @Test
    void onlyThePlatformPackageTellsSystemsApart() {
        // The console is the exception: it needs JLine, which the libraries do without.
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.unbunch.platform")
                .and()
                .doNotHaveSimpleName("StandardStreams")
                .should()
                .accessField(Platform.class, "WINDOWS")
                .orShould()
                .accessField(Platform.class, "LINUX")
                .orShould()
                .accessField(Platform.class, "MACOS")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java.nio.file.attribute.(Posix|Acl).*")
                .check(CLASSES);
    }

    @Test
    void routingStandsOnConnectionsAndThoseOnReplication() {
        List<String> downwards =
                List.of("route", "connection", "replication", "movement", "stock", "layout", "codec", "value");
        for (int i = 1; i < downwards.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(downwards.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(String.join(" ", downwards.subList(0, i))))
                    .check(CLASSES);
        }
    }

    @Test
    void routingAndConnectionsReadNoValues() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("route connection"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("stock codec value recorded"))
                .check(CLASSES);
    }

    @Test
    void nothingHereListensForTheReleasedBlockEvent() {
        // It would stop a class's first blocks from waiting for their names.
        methods()
                .that()
                .haveName("wantsBlocks")
                .should()
                .beDeclaredInClassesThat()
                .resideInAnyPackage(DECODER)
                .check(CLASSES);
    }

    @Test
    void theDecoderHasNoSocketsClocksOrThreads() {
        noClasses()
                .that()
                .resideInAnyPackage(DECODER)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.channels..", "java.time..")
                .orShould()
                // The caller's threads share the tables of the engine's classes.
                .dependOnClassesThat(
                        resideInAPackage("java.util.concurrent..").and(not(equivalentTo(ConcurrentHashMap.class))))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        // The decoders that users start from keep their released package, and stand above the packages that they drive.
        slices().matching("dev.unbunch.(*)..")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        belongToAnyOf(SessionDecoder.class, CaptureDecoder.class, ReplayDecoder.class), alwaysTrue())
                // So does ValueType, whose released methods now go through the codecs.
                .ignoreDependency(ValueType.Declared.class, UntypedValues.class)
                .check(CLASSES);
    }
}
