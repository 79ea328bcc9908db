package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.unbunch.api.Internal;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The supported API is closed: a program can use all of it without naming a type that may change. */
class SupportedApiTest {
    @Test
    void supportedSignaturesMentionOnlySupportedTypes() throws IOException, ClassNotFoundException {
        List<Class<?>> listed = new ArrayList<>();
        for (String line : Files.readAllLines(Run.ROOT.resolve("docs/supported-api.txt"))) {
            if (!line.isBlank() && !line.startsWith("#")) {
                listed.add(Class.forName(line));
            }
        }
        assertEquals(
                "",
                String.join("\n", leaks(listed)),
                "list these types in docs/supported-api.txt, or mark the new members @Internal");
    }

    public static class Unlisted {}

    public static class Leaky {
        public List<? extends Unlisted[]> field = List.of();

        protected void parameter(Unlisted unlisted) {}

        @Internal
        public void marked(Unlisted unlisted) {}

        void hidden(Unlisted unlisted) {}

        public static class Nested extends Unlisted {}

        @Internal
        public static class Marked extends Unlisted {}
    }

    @Test
    void aLeakIsFoundUnlessItIsHiddenOrMarked() {
        String leaky = Leaky.class.getName();
        String unlisted = Unlisted.class.getName();
        assertEquals(
                Set.of(
                        leaky + ".field mentions " + unlisted,
                        leaky + ".parameter(" + unlisted + ") mentions " + unlisted,
                        leaky + "$Nested mentions " + unlisted),
                leaks(List.of(Leaky.class)));
    }

    private static Set<String> leaks(List<Class<?>> listed) {
        List<Class<?>> supported =
                listed.stream().flatMap(SupportedApiTest::withNested).toList();
        List<String> names = supported.stream().map(Class::getName).toList();
        Set<String> leaks = new TreeSet<>();
        for (JavaClass type : new ClassFileImporter().importClasses(supported)) {
            assertTrue(isVisible(type.getModifiers()), type.getName() + " is not public");
            addLeaks(type.getName(), mentionedBy(type), names, leaks);
            for (JavaMember member : type.getAllMembers()) {
                if (isVisible(member.getModifiers()) && !member.isAnnotatedWith(Internal.class)) {
                    // A constant inherited from a hidden interface may be of that type, which no program can name.
                    Stream<String> mentioned = mentionedBy(member)
                            .filter(name -> !name.equals(member.getOwner().getName()));
                    addLeaks(member.getFullName(), mentioned, names, leaks);
                }
            }
        }
        return leaks;
    }

    private static void addLeaks(String place, Stream<String> mentioned, List<String> supported, Set<String> leaks) {
        mentioned
                .filter(name -> name.startsWith("dev.unbunch.") && !supported.contains(name))
                .forEach(name -> leaks.add(place + " mentions " + name));
    }

    private static Stream<Class<?>> withNested(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.of(type.getDeclaredClasses())
                        .filter(SupportedApiTest::isExposed)
                        .flatMap(SupportedApiTest::withNested));
    }

    /** Its type parameters, and those of its supertypes and permitted subtypes that a program can name. */
    private static Stream<String> mentionedBy(JavaClass type) {
        Stream<JavaType> supertypes = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .filter(supertype -> isExposed(supertype.toErasure().reflect()));
        Stream<Class<?>> subtypes =
                Stream.ofNullable(type.reflect().getPermittedSubclasses()).flatMap(Stream::of);
        return Stream.concat(
                Stream.concat(supertypes, type.getTypeParameters().stream())
                        .flatMap(each -> each.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getName),
                subtypes.filter(SupportedApiTest::isExposed).map(Class::getName));
    }

    private static Stream<String> mentionedBy(JavaMember member) {
        List<JavaClass> thrown = member instanceof JavaCodeUnit code ? code.getExceptionTypes() : List.of();
        return Stream.concat(member.getAllInvolvedRawTypes().stream(), thrown.stream())
                .map(JavaClass::getName);
    }

    private static boolean isExposed(Class<?> type) {
        return (Modifier.isPublic(type.getModifiers()) || Modifier.isProtected(type.getModifiers()))
                && !type.isAnnotationPresent(Internal.class);
    }

    private static boolean isVisible(Set<JavaModifier> modifiers) {
        return (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED))
                && !modifiers.contains(JavaModifier.SYNTHETIC);
    }
}
