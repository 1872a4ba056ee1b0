package dev.fusebox.controlplane.editing.revision;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

@Singleton
class RevisionRows implements PanacheRepositoryBase<RevisionRow, Long> {}
