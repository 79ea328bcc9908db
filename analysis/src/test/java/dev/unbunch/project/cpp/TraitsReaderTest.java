package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.header;
import static dev.unbunch.project.cpp.Sources.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraitsReaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TStructOpsTypeTraitsBase2<FHit> | enum { WithCopy = true, WithNetSerializer = true, };  | true false false
            TStructOpsTypeTraitsBase2<FHit> | enum { WithNetDeltaSerializer = 1 };                  | false true false
            TStructOpsTypeTraitsBase2<FHit> | static constexpr bool WithNetSerializer = true;       | true false false
            TStructOpsTypeTraitsBase        | enum { WithNetSerializer = false };                   | false false false
            TStructOpsTypeTraitsBase2<FHit> | enum { WithNetSharedSerialization = true };           | false false false
            TStructOpsTypeTraitsBase2<FHit> | enum { WithNetSerializer = PACK_HITS };               | true false true
            TStructOpsTypeTraitsBase2<FHit> | enum { USUAL_TRAITS };                                | false false true
            TStructOpsTypeTraits<FBase>     | enum { WithCopy = true };                             | false false true
            """)
    void readsWhichSerializerAStructHas(String base, String body, String expected) {
        CppFile file = read("template<> struct TStructOpsTypeTraits< FHit > : public " + base + " {" + body + "};");
        CppTraits traits = file.traits().get(0);
        assertEquals("FHit", traits.struct());
        assertEquals(expected, traits.netSerializer() + " " + traits.netDeltaSerializer() + " " + traits.uncertain());
        assertEquals(traits.uncertain(), !file.problems().isEmpty());
    }

    @Test
    void traitsThatOnlyTheCompilerSeesCount() {
        CppFile file = header("""
                #if CPP
                template<> struct TStructOpsTypeTraits<FHit> : TStructOpsTypeTraitsBase2<FHit> {
                    enum { WithNetSerializer = true };
                };
                #endif
                """);
        assertTrue(file.traits().get(0).netSerializer());
    }

    @Test
    void aMacroThatMakesTraitsIsReported() {
        CppFile file = read(
                "#define PACKED(T) template<> struct TStructOpsTypeTraits<T> { enum { WithNetSerializer = 1 }; };");
        assertTrue(file.problems().get(0).cause().startsWith("the macro PACKED gives structs their own serializer"));
    }
}
