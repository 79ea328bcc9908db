package dev.unbunch.project.asset;

/** What the editor leaves behind when an asset is moved or renamed. The target may be another. */
public record Redirector(ObjectPath from, ObjectPath to) {}
