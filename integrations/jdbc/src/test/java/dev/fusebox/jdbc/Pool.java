package dev.fusebox.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.exceptionsorter.PostgreSQLExceptionSorter;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;

/** The pools under test. Neither connects until it is asked to, and neither has a timeout of its own. */
enum Pool {
    HIKARI {
        @Override
        DataSource open(String url, int size) {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl(url);
            pool.setMinimumIdle(0);
            pool.setMaximumPoolSize(size);
            pool.setConnectionTimeout(0);
            pool.setInitializationFailTimeout(1);
            return pool;
        }
    },

    /** With the exception sorter that Quarkus gives it. */
    AGROAL {
        @Override
        DataSource open(String url, int size) throws SQLException {
            return AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .connectionPoolConfiguration(pool -> pool.maxSize(size)
                            .acquisitionTimeout(Duration.ZERO)
                            .exceptionSorter(new PostgreSQLExceptionSorter())
                            .connectionFactoryConfiguration(factory -> factory.jdbcUrl(url))));
        }
    };

    abstract DataSource open(String url, int size) throws SQLException;
}
