package dev.unbunch.project.asset;

/** The version numbers that a release of the editor writes, as far as they change the format. */
public enum SavedBy {
    UE4_14(-7, 508, 0, 1, 17, 3, 0),
    UE4_15(-7, 510, 0, 2, 17, 10, 0),
    UE4_23(-7, 517, 0, 3, 35, 23, 0),
    UE4_25(-7, 518, 0, 4, 37, 30, 0),
    UE4_27(-7, 522, 0, 4, 37, 43, 0),
    UE5_0(-8, 522, 1004, 4, 37, 43, 36),
    UE5_1(-8, 522, 1008, 4, 37, 44, 41),
    /** A build between 5.3 and 5.4, whose tags have extensions but no type trees. */
    UE5_4_EARLY(-8, 522, 1011, 4, 37, 44, 47),
    UE5_4(-8, 522, 1012, 4, 37, 44, 51),
    UE5_5(-8, 522, 1013, 4, 37, 44, 54),
    UE5_7(-9, 522, 1018, 4, 37, 44, 61);

    final int legacy;
    final int ue4;
    final int ue5;
    final int core;
    final int framework;
    final int release;
    final int releaseStream;

    SavedBy(int legacy, int ue4, int ue5, int core, int framework, int release, int releaseStream) {
        this.legacy = legacy;
        this.ue4 = ue4;
        this.ue5 = ue5;
        this.core = core;
        this.framework = framework;
        this.release = release;
        this.releaseStream = releaseStream;
    }
}
