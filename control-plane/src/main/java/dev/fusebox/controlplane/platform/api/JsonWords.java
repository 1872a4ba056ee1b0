package dev.fusebox.controlplane.platform.api;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.Map;

/** Writes HALF_OPEN as half-open, in the API and in the database alike. A word that a newer release has stored is read as absent. */
@Singleton
class JsonWords implements ObjectMapperCustomizer {
    /** An EnumMap skips a key that it does not know. */
    abstract static class KnownCounters {
        @JsonDeserialize(as = EnumMap.class)
        abstract Map<Counter, Long> counts();
    }

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.setEnumNamingStrategy(EnumNamingStrategies.KEBAB_CASE);
        mapper.enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL);
        mapper.addMixIn(Traffic.class, KnownCounters.class);
    }
}
