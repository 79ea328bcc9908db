package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.read;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class LifetimeReaderTest {
    @Test
    void readsEachWayToStateACondition() {
        CppFile file = read("""
                void AHero::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const {
                    Super::GetLifetimeReplicatedProps(OutLifetimeProps);
                    DOREPLIFETIME(AHero, A)
                    DOREPLIFETIME_CONDITION_NOTIFY(AHero, B, COND_OwnerOnly, REPNOTIFY_Always);
                    FDoRepLifetimeParams Shared;
                    Shared.bIsPushBased = true;
                    DOREPLIFETIME_WITH_PARAMS_FAST(ThisClass, C, Shared);
                    Shared.Condition = ELifetimeCondition::COND_SkipOwner;
                    DOREPLIFETIME_WITH_PARAMS_FAST(ThisClass, D, Shared);
                    const FDoRepLifetimeParams Once{.Condition = COND_InitialOnly, .bIsPushBased = true};
                    DOREPLIFETIME_WITH_PARAMS(ThisClass, E, Once);
                    DISABLE_REPLICATED_PROPERTY(AActor, Owner);
                    if (bSecret) DOREPLIFETIME_CONDITION(AHero, F, COND_OwnerOnly);
                    DOREPLIFETIME_CONDITION(AHero, G, Chosen);
                }
                """);
        assertEquals(
                List.of("A None", "B OwnerOnly", "C None", "D SkipOwner", "E InitialOnly", "Owner Never"),
                file.conditions().stream()
                        .map(each -> each.property() + " " + each.condition())
                        .toList());
        assertEquals("AHero", file.conditions().get(5).owner());
        assertEquals(
                List.of(13, 14),
                file.problems().stream().map(problem -> problem.place().line()).toList());
    }
}
