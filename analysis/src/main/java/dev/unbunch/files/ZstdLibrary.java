package dev.unbunch.files;

import com.github.luben.zstd.util.Native;
import com.github.luben.zstd.util.ZstdVersion;
import dev.unbunch.platform.Platform;

/** Loads zstd's native library, from the cache if there is one. */
public final class ZstdLibrary {
    private static final String PATH_PROPERTY = "ZstdNativePath";

    private ZstdLibrary() {}

    public static synchronized void load() {
        try {
            if (!Native.isLoaded() && System.getProperty(PATH_PROPERTY) == null) {
                String resource = Platform.CURRENT.zstdResource(Platform.ARCHITECTURE, ZstdVersion.VERSION);
                LibraryCache.copyOf(Native.class, resource, System.mapLibraryName("zstd-jni"))
                        .ifPresent(file -> System.setProperty(PATH_PROPERTY, file.toString()));
            }
            Native.load();
        } catch (LinkageError e) {
            throw TemporaryDisk.libraryFailure("zstd", TemporaryDisk.root(), e);
        }
    }
}
