package dev.unbunch.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnerOnlyTest {
    private record User(String getName) implements UserPrincipal {}

    private record Group(String getName) implements GroupPrincipal {}

    private static final User CURRENT = new User("current");

    /** The access control list of a file that everyone may read. */
    private static final class Acl implements AclFileAttributeView {
        private UserPrincipal owner;
        private List<AclEntry> entries = List.of(AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(new Group("Everyone"))
                .build());

        Acl(UserPrincipal owner) {
            this.owner = owner;
        }

        @Override
        public String name() {
            return "acl";
        }

        @Override
        public UserPrincipal getOwner() {
            return owner;
        }

        @Override
        public void setOwner(UserPrincipal owner) {
            this.owner = owner;
        }

        @Override
        public List<AclEntry> getAcl() {
            return entries;
        }

        @Override
        public void setAcl(List<AclEntry> entries) {
            this.entries = entries;
        }
    }

    private static List<UserPrincipal> allowedIfOwnedBy(UserPrincipal owner) throws IOException {
        Acl acl = new Acl(owner);
        OwnerOnly.restrict(
                acl,
                new UserPrincipalLookupService() {
                    @Override
                    public UserPrincipal lookupPrincipalByName(String name) {
                        return CURRENT;
                    }

                    @Override
                    public GroupPrincipal lookupPrincipalByGroupName(String name) {
                        return new Group(name);
                    }
                },
                Set.of());
        return acl.getAcl().stream().map(AclEntry::principal).toList();
    }

    @Test
    void theOwnerReplacesEveryoneElseInTheList() throws IOException {
        assertEquals(List.of(new User("amber")), allowedIfOwnedBy(new User("amber")));
    }

    @Test
    void anAdministratorKeepsTheFileOutsideTheGroup() throws IOException {
        assertEquals(List.of(new Group("Administrators"), CURRENT), allowedIfOwnedBy(new Group("Administrators")));
    }

    /** The shell stores its history only in a file that exists. */
    @Test
    void aDiskWithNoPermissionsStillGetsTheFileAndSaysSo(@TempDir Path folder) throws IOException {
        try (FileSystem disk = FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", "true"))) {
            assertFalse(OwnerOnly.file(disk.getPath("history")));
            assertTrue(Files.isRegularFile(disk.getPath("history")));
        }
    }
}
