package dev.unbunch.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Files and folders that only their owner can read: by their mode on Unix, and by their access control list on Windows. */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** Creates the file if it is not there. Returns false if Windows cannot keep others out, as on a FAT disk. */
    public static boolean file(Path file) throws IOException {
        boolean exists = Files.exists(file);
        if (!hasModes(file)) {
            if (!exists) {
                Files.createFile(file);
            }
            return restrict(file, Set.of());
        }
        Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-------");
        if (exists) {
            Files.setPosixFilePermissions(file, mode);
        } else {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(mode));
        }
        return true;
    }

    /** Creates a folder whose files stay private as long as they are in it. */
    public static void folder(Path folder) throws IOException {
        stagingFolder(folder);
        if (!hasModes(folder)) {
            restrict(folder, Set.of(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT));
        }
    }

    /**
     * Creates a folder whose files will be moved out. On Windows a file takes along what it inherited, so there the folder is
     * as open as the one around it, and a file that must be private needs {@link #file}.
     */
    public static void stagingFolder(Path folder) throws IOException {
        if (hasModes(folder)) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
    }

    /**
     * Whether only that user and root can change what is in a folder, or will be able to once {@link #folder} has made it. On
     * Windows it is taken for granted, since a run as administrator has the same profile as the user who started it.
     */
    public static boolean isControlledBy(UserPrincipal user, Path folder) throws IOException {
        if (!hasModes(folder)) {
            return true;
        }
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        for (Path above = existing.toRealPath(); above != null; above = above.getParent()) {
            if (!Files.getOwner(above).equals(user)
                    && !Files.getAttribute(above, "unix:uid").equals(0)) {
                return false;
            }
        }
        return Files.getOwner(existing).equals(user)
                && (!Files.exists(folder)
                        || PosixFilePermissions.toString(Files.getPosixFilePermissions(folder))
                                .endsWith("------"));
    }

    private static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static boolean restrict(Path path, Set<AclEntryFlag> inheritance) {
        try {
            AclFileAttributeView view = Files.getFileAttributeView(path, AclFileAttributeView.class);
            if (view == null || !Files.getFileStore(path).supportsFileAttributeView(AclFileAttributeView.class)) {
                return false;
            }
            restrict(view, path.getFileSystem().getUserPrincipalLookupService(), inheritance);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    static void restrict(AclFileAttributeView view, UserPrincipalLookupService users, Set<AclEntryFlag> inheritance)
            throws IOException {
        UserPrincipal owner = view.getOwner();
        // What an administrator creates belongs to the group, whose rights the same person lacks in a plain window.
        List<UserPrincipal> allowed =
                owner instanceof GroupPrincipal ? List.of(owner, currentUser(users)) : List.of(owner);
        view.setAcl(allowed.stream()
                .map(user -> AclEntry.newBuilder()
                        .setType(AclEntryType.ALLOW)
                        .setPrincipal(user)
                        .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                        .setFlags(inheritance)
                        .build())
                .toList());
    }

    private static UserPrincipal currentUser(UserPrincipalLookupService users) throws IOException {
        String domain = System.getenv("USERDOMAIN");
        return users.lookupPrincipalByName((domain == null ? "" : domain + "\\") + System.getProperty("user.name"));
    }
}
