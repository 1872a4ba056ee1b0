package dev.fusebox.controlplane.editing.policy;

import java.util.Map;

/** The shadows and canaries, each of which ends when its policy changes. */
public interface RunningCandidates {
    Map<String, Plan.EndedCandidate> byPolicy();
}
