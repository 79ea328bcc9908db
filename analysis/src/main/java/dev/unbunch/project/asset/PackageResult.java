package dev.unbunch.project.asset;

/** What came of reading one package. A package is read whole or not at all. */
public sealed interface PackageResult permits PackageContents, SkippedPackage {}
