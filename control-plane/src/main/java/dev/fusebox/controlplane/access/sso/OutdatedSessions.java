package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.SignIns;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;

/** A person keeps the role that they signed on with. So when the rules for roles change, or sign-on is switched off, they sign on anew. */
@Singleton
class OutdatedSessions {
    private final Provider provider;
    private final SignIns signIns;

    OutdatedSessions(Provider provider, SignIns signIns) {
        this.provider = provider;
        this.signIns = signIns;
    }

    @Startup
    void end() {
        signIns.endSessionsOfPeopleUnless(
                provider.settings().map(SsoSettings::roleRules).orElse(null));
    }
}
