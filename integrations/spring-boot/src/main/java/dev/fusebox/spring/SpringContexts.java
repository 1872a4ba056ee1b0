package dev.fusebox.spring;

import dev.fusebox.spi.ContextPropagator;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.context.request.RequestContextHolder;

/** What Spring binds to a request's thread, and a guarded call needs on any other: the user, the request and the locale. */
final class SpringContexts {
    private SpringContexts() {}

    static List<ContextPropagator> present() {
        List<ContextPropagator> found = new ArrayList<>();
        found.add(ContextPropagator.of(
                LocaleContextHolder::getLocaleContext,
                LocaleContextHolder::setLocaleContext,
                LocaleContextHolder::resetLocaleContext));
        // Each in a class of its own, which is loaded only if its library is there.
        if (Libraries.WEB) {
            found.add(Request.propagator());
        }
        if (Libraries.SECURITY) {
            found.add(Security.propagator());
        }
        return found;
    }

    private static final class Request {
        static ContextPropagator propagator() {
            return ContextPropagator.of(
                    RequestContextHolder::getRequestAttributes,
                    RequestContextHolder::setRequestAttributes,
                    RequestContextHolder::resetRequestAttributes);
        }
    }

    private static final class Security {
        static ContextPropagator propagator() {
            return ContextPropagator.of(
                    SecurityContextHolder::getContext,
                    SecurityContextHolder::setContext,
                    SecurityContextHolder::clearContext);
        }
    }
}
