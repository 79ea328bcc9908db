package dev.unbunch.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiHasAnnotations;
import japicmp.model.JApiHasChangeStatus;
import japicmp.model.JApiParameter;
import japicmp.model.JApiSemanticVersionLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javassist.CtClass;

/** Finds, with japicmp, what would break a program that was written against an older build. */
final class ApiComparison {
    /** A program can notice these only by implementing the type, which it cannot do if the type is sealed. */
    private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHOD = Set.of(
            JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
            JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_TO_CLASS);

    private final List<String> breaks = new ArrayList<>();

    private ApiComparison() {}

    /**
     * One line for each break in the named types and those nested in them.
     *
     * @param before jars or folders of classes, as is {@code after}
     */
    static List<String> breaks(List<Path> before, List<Path> after, Set<String> types, Path scratch)
            throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        // japicmp fears that a new default method may clash with one of another interface. The manual allows them.
        options.addOverrideCompatibilityChange(new JarArchiveComparatorOptions.OverrideCompatibilityChange(
                JApiCompatibilityChangeType.METHOD_NEW_DEFAULT, true, true, JApiSemanticVersionLevel.MINOR));
        ApiComparison comparison = new ApiComparison();
        Set<String> unseen = new TreeSet<>(types);
        for (JApiClass type : new JarArchiveComparator(options).compare(jars(before, scratch), jars(after, scratch))) {
            String name = type.getFullyQualifiedName();
            if (type.getOldClass().isPresent() && !wasHidden(type) && types.contains(name.split("\\$", -1)[0])) {
                unseen.remove(name);
                comparison.check(type);
            }
        }
        assertEquals(Set.of(), unseen, "these are not in the older build");
        return comparison.breaks;
    }

    /** Compiles sources against the libraries of this test into a new folder, and returns that. */
    static Path compile(List<Path> sources, Path classes) {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "--release", "17"));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", classes.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        run("javac", arguments.toArray(String[]::new));
        return classes;
    }

    private static List<JApiCmpArchive> jars(List<Path> places, Path scratch) throws IOException {
        List<JApiCmpArchive> jars = new ArrayList<>();
        for (Path place : Set.copyOf(places)) {
            Path jar = place;
            if (Files.isDirectory(place)) {
                jar = Files.createTempDirectory(scratch, "jar").resolve("classes.jar");
                run("jar", "--create", "--no-compress", "--file", jar.toString(), "-C", place.toString(), ".");
            }
            jars.add(new JApiCmpArchive(jar.toFile(), "0"));
        }
        return jars;
    }

    private static void run(String tool, String... arguments) {
        assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.err, System.err, arguments), tool);
    }

    private void check(JApiClass type) {
        String name = type.getFullyQualifiedName();
        boolean sealed = isSealed(type.getOldClass());
        // japicmp does not look at sealing.
        if (!sealed
                && isSealed(type.getNewClass())
                && !type.getOldClass().orElseThrow().isEnum()) {
            breaks.add(name + ": NOW_SEALED");
        }
        checkDeclaration(name, type, sealed);
        addIncompatible(name + " extends", type.getSuperclass(), sealed);
        type.getInterfaces()
                .forEach(each -> addIncompatible(name + " implements " + each.getFullyQualifiedName(), each, sealed));
        withoutHidden(type.getFields()).forEach(field -> checkDeclaration(name + "." + field.getName(), field, sealed));
        withoutHidden(type.getConstructors()).forEach(constructor -> checkBehavior(name, constructor, sealed));
        withoutHidden(type.getMethods()).forEach(method -> {
            checkBehavior(name + "." + method.getName(), method, sealed);
            addIncompatible(name + "." + method.getName() + " result", method.getReturnType(), sealed);
        });
    }

    private void checkBehavior(String name, JApiBehavior behavior, boolean sealed) {
        String signature = behavior.getParameters().stream()
                .map(JApiParameter::getType)
                .collect(Collectors.joining(", ", name + "(", ")"));
        checkDeclaration(signature, behavior, sealed);
        Stream.concat(behavior.getParameters().stream(), behavior.getGenericTemplates().stream())
                .forEach(part -> addIncompatible(signature, part, sealed));
    }

    private <T extends JApiCompatibility & JApiHasAnnotations & JApiHasChangeStatus> void checkDeclaration(
            String name, T declaration, boolean sealed) {
        addIncompatible(name, declaration, sealed);
        if (declaration.getChangeStatus() != JApiChangeStatus.NEW
                && declaration.getAnnotations().stream()
                        .anyMatch(
                                annotation -> annotation.getFullyQualifiedName().equals(Internal.class.getName()))) {
            breaks.add(name + ": NOW_INTERNAL");
        }
    }

    private void addIncompatible(String name, JApiCompatibility element, boolean sealed) {
        for (JApiCompatibilityChange change : element.getCompatibilityChanges()) {
            boolean compatible = change.isBinaryCompatible() && change.isSourceCompatible();
            if (!compatible && !(sealed && NEW_ABSTRACT_METHOD.contains(change.getType()))) {
                breaks.add(name + ": " + change.getType());
            }
        }
    }

    private static <T extends JApiHasAccessModifier> Stream<T> withoutHidden(List<T> members) {
        return members.stream().filter(member -> !wasHidden(member));
    }

    /** No program could use it in the older build, so whatever became of it is no break. */
    private static boolean wasHidden(JApiHasAccessModifier declaration) {
        return declaration
                .getAccessModifier()
                .getOldModifier()
                .filter(access -> access != AccessModifier.PUBLIC && access != AccessModifier.PROTECTED)
                .isPresent();
    }

    private static boolean isSealed(Optional<CtClass> type) {
        return type.map(present -> present.getAttribute("PermittedSubclasses")).isPresent();
    }
}
