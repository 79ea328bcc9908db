/** Reads what matters to replication from uncooked {@code .uasset} and {@code .umap} packages. */
@NullMarked
package dev.unbunch.project.asset;

import org.jspecify.annotations.NullMarked;
