package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.Policy;
import dev.fusebox.internal.policy.CandidateMode;
import org.jspecify.annotations.Nullable;

/**
 * The CDI event that is fired before a draft reaches instances that do not run it yet: when a candidate starts, a shadow
 * becomes a canary, or a canary is widened. An observer refuses by throwing. It holds up no override.
 *
 * @param live null for a new policy
 */
public record CandidateSpreading(@Nullable Policy live, Policy draft, CandidateMode mode) {}
