package dev.unbunch.project.asset;

/**
 * A class, struct or enum, by the name under which it was saved: no redirect has been applied.
 *
 * @param packageName such as {@code /Script/Engine} or {@code /Game/Weapons/B_Rifle}
 * @param name such as {@code Actor} or {@code B_Rifle_C}
 */
public record ObjectPath(String packageName, String name) {
    /** Whether C++ defines the object, rather than an asset. */
    public boolean isNative() {
        return packageName.startsWith("/Script/");
    }

    @Override
    public String toString() {
        return packageName + "." + name;
    }
}
