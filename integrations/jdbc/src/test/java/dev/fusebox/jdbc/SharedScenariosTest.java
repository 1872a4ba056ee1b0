package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Statistics;
import dev.fusebox.testing.AdapterScenarios;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Pool.class)
class SharedScenariosTest extends AdapterScenarios {
    private static final Map<Behaviour, String> STEPS = Map.of(
            Behaviour.SUCCEED, Database.SUCCEED,
            Behaviour.BLAME_CALLER, "23505",
            Behaviour.FAIL_FOR_NOW, Database.OUT_OF_MEMORY,
            Behaviour.HANG, Database.HANG);

    @Parameter
    Pool kind;

    private final Relay network = new Relay();
    private DataSource pool;
    private DataSource orders;

    @BeforeEach
    void openPool() throws SQLException {
        pool = kind.open(network.url(), 2);
        orders = FuseboxJdbc.of(fusebox, "orders").wrap(pool);
    }

    @AfterEach
    void closePool() throws Exception {
        ((AutoCloseable) pool).close();
        network.close();
        Database.reset();
    }

    @Override
    protected void script(Behaviour... behaviours) {
        Database.script(Stream.of(behaviours).map(STEPS::get).toArray(String[]::new));
    }

    @Override
    protected Behaviour callToRead() throws SQLException {
        return run(FuseboxJdbc.IDEMPOTENT + "select scripted()");
    }

    @Override
    protected Behaviour callToWrite(boolean markedAsSafe) throws SQLException {
        return run((markedAsSafe ? FuseboxJdbc.IDEMPOTENT : "") + "insert into orders values (scripted())");
    }

    @Override
    protected int callsReceived() {
        return Database.calls();
    }

    @Override
    protected void refuseConnections() {
        network.close();
    }

    @Override
    protected String endpointOfReads() {
        return "jdbc/orders";
    }

    @Override
    protected String endpointOfWrites() {
        return "jdbc/orders";
    }

    /** Each driver has subclasses of its own. */
    @Override
    protected Class<?> typeThatCallersCatch(Throwable thrown) {
        assertThat(thrown).isInstanceOf(SQLException.class);
        return SQLException.class;
    }

    /** Each connection that the pool handed out is an ignored call. */
    @Override
    protected long attemptsIn(Statistics statistics) {
        return statistics.attempts() - statistics.ignored();
    }

    private Behaviour run(String sql) throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
            return Behaviour.SUCCEED;
        } catch (SQLException e) {
            return Stream.of(Behaviour.values())
                    .filter(behaviour -> STEPS.get(behaviour).equals(e.getSQLState()))
                    .findFirst()
                    .orElseThrow(() -> e);
        }
    }
}
