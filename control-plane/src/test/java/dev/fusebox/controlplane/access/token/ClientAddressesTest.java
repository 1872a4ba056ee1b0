package dev.fusebox.controlplane.access.token;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressesTest {
    private final ClientAddresses addresses = new ClientAddresses(Optional.of(List.of("10.0.0.0/8")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.1     | 203.0.113.7:51234                   | 203.0.113.7
            10.0.0.1     | [2001:db8::1]:443                   | 2001:db8:0:0:0:0:0:1%0
            10.0.0.1     | 192.0.2.1, 203.0.113.7, 10.0.0.2:80 | 203.0.113.7
            10.0.0.1     | unknown                             | 10.0.0.1
            198.51.100.1 | 203.0.113.7                         | 198.51.100.1
            """)
    void theClientIsTheLastAddressThatIsNoTrustedProxy(String peer, String forwardedFor, String client) {
        assertThat(addresses.of(peer, List.of(forwardedFor))).isEqualTo(client);
    }
}
