package dev.fusebox.jdbc;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A guarded pool. It says that it wraps a {@link FuseboxJdbc}, so that a framework does not guard it again. */
final class DataSourceHandler extends Forwarder<DataSource> {
    private final FuseboxJdbc jdbc;

    DataSourceHandler(DataSource pool, FuseboxJdbc jdbc) {
        super(pool);
        this.jdbc = jdbc;
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "getConnection" -> jdbc.borrow(() -> (Connection) Objects.requireNonNull(forward(method, arguments)));
            case "isWrapperFor" -> FuseboxJdbc.class.equals(arguments[0]) ? true : forward(method, arguments);
            case "unwrap" -> FuseboxJdbc.class.equals(arguments[0]) ? jdbc : forward(method, arguments);
            default -> forward(method, arguments);
        };
    }
}
