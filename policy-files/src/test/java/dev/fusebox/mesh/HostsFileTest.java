package dev.fusebox.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsFileTest {
    @Test
    void aFileAsAnEditorSavesItGivesHostsAndRoutes() {
        Targets targets = read(
                "\uFEFF# Ours\r\npay: Pay.Shop\r\n\r\nmail: {host: mail}\r\nmail:8080: {route: shop/mail}\r\nno: {route: 404}");

        assertThat(targets)
                .isEqualTo(new Targets(
                        Map.of("pay", "pay.shop", "mail", "mail"), Map.of("mail:8080", "shop/mail", "no", "404")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pay=pay.shop              | hosts.yaml:1: write one dependency a line
            pay:                      | hosts.yaml:1: "pay" needs one name
            pay: {hots: a}            | hosts.yaml:1: "hots" is neither host nor route
            pay: http://pay.shop      | hosts.yaml:1: hosts must give pay a host name
            pay: pay.shop:8080        | hosts.yaml:1: hosts must give pay a host name
            pay: 10.0.0.1             | hosts.yaml:1: hosts must give pay a host name
            pay/*: pay.shop           | hosts.yaml:1: hosts must name a dependency
            pay: {route: My_Route}    | hosts.yaml:1: routes must give pay an HTTPRoute
            pay: {route: a/b/c}       | hosts.yaml:1: routes must give pay an HTTPRoute
            {a: pay.shop, b: PAY.shop} | hosts.yaml: hosts gives pay.shop to both a and b
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(FileException.class).hasMessageStartingWith(message);
    }

    private static Targets read(String text) {
        return HostsFile.read(new SourceFile("hosts.yaml", text));
    }
}
