package dev.fusebox.controlplane.access.sso;

import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One line for each sign-on that fails, in place of Quarkus's own, which may quote a token. */
final class SsoLog {
    private static final Logger LOG = Logger.getLogger(SsoLog.class);
    private static final int MAX_QUOTED = 400;

    private SsoLog() {}

    static void noRole(Person person) {
        LOG.infof(
                "Single sign-on found no role for %s, who has %s in the claim \"%s\".",
                person.name(),
                harmless(person.groups().toString()),
                person.settings().groupsClaim());
    }

    static void tooManyGroups(Person person) {
        LOG.warnf(
                "Single sign-on found no role for %s, who is in more groups than the provider will send (an overage). Have it"
                        + " send only the groups that are assigned to this application, or use its application roles.",
                person.name());
    }

    static void noUserInfo(String why) {
        LOG.warnf("Single sign-on cannot read the provider's userinfo: %s", why);
    }

    static void failed(@Nullable String providersError, Throwable failure) {
        String reason = providersError == null ? rootMessage(failure) : "The provider answered " + providersError;
        LOG.warnf("Single sign-on failed: %s", harmless(reason));
    }

    /** One short line, with no JSON web token in it. */
    static String harmless(String text) {
        String line = text.replaceAll("eyJ[\\w.-]+", "(a token)").replaceAll("\\p{Cc}", " ");
        return line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line;
    }

    private static String rootMessage(Throwable failure) {
        String message = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null) {
                message = cause.getMessage();
            }
        }
        return message;
    }
}
