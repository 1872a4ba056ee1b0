package dev.fusebox.mesh;

/** The meshes whose resources can be written. */
public enum MeshFormat {
    ISTIO,
    ENVOY_GATEWAY
}
