package dev.fusebox.controlplane.process.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Where a Postgres is, and how to sign in to it. The user and password are empty when the URL or the server needs none. */
public record DatabaseAddress(String jdbcUrl, String user, String password) {
    private static final int OLDEST_POSTGRES = 14;
    private static final Pattern HOSTS =
            Pattern.compile("(postgres(?:ql)?://(?:[^@/?#]*@)?)([\\w.\\[][\\w.:,\\[\\]-]*)([/?].*|)");

    /** Takes a JDBC URL, or the postgres:// form that hosting providers hand out. */
    static DatabaseAddress parse(String url, Optional<String> user, Optional<String> password) {
        if (url.startsWith("jdbc:postgresql:")) {
            return new DatabaseAddress(url, user.orElse(""), password.orElse(""));
        }
        // A URI has one host, and this may have several.
        Matcher parts = HOSTS.matcher(url);
        if (!parts.matches()) {
            throw malformed();
        }
        try {
            URI uri = new URI(parts.group(1) + "host" + parts.group(3));
            String[] login = Optional.ofNullable(uri.getUserInfo()).orElse("").split(":", 2);
            String jdbcUrl = "jdbc:postgresql://" + parts.group(2)
                    + (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                    + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
            return new DatabaseAddress(
                    jdbcUrl, user.orElse(login[0]), password.orElse(login.length > 1 ? login[1] : ""));
        } catch (URISyntaxException e) {
            // Its message repeats the URL, password and all.
            throw malformed();
        }
    }

    /** Fails with one sentence, where Quarkus would fail with pages of stack trace. */
    public void check(boolean toWrite) {
        Properties login = new Properties();
        if (!user.isEmpty()) {
            login.setProperty("user", user);
        }
        login.setProperty("password", password);
        login.setProperty("loginTimeout", "10");
        login.setProperty("targetServerType", "preferPrimary");
        try (Connection connection = driver().connect(jdbcUrl, login)) {
            int version = connection.getMetaData().getDatabaseMajorVersion();
            if (version < OLDEST_POSTGRES) {
                throw new StartupException("The database at FUSEBOX_DB_URL is Postgres " + version
                        + ", and Fusebox needs " + OLDEST_POSTGRES + " or later.");
            }
            if (toWrite && isReadOnly(connection)) {
                throw new StartupException(
                        "The database at FUSEBOX_DB_URL is read-only, as a standby is; name the primary there too.");
            }
        } catch (SQLException e) {
            throw new StartupException("Cannot use the database at FUSEBOX_DB_URL: " + e.getMessage(), e);
        }
    }

    /** Without a pool. As with the driver, a login in the URL wins. */
    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        if (!user.isEmpty()) {
            source.setUser(user);
        }
        source.setPassword(password);
        source.setTargetServerType("preferPrimary");
        source.setUrl(jdbcUrl);
        source.setApplicationName("fusebox-backup");
        return source;
    }

    @Override
    public String toString() {
        return "DatabaseAddress";
    }

    private static boolean isReadOnly(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select current_setting('transaction_read_only')::boolean")) {
            return row.next() && row.getBoolean(1);
        }
    }

    private Driver driver() {
        try {
            return DriverManager.getDriver(jdbcUrl);
        } catch (SQLException e) {
            throw malformed();
        }
    }

    private static StartupException malformed() {
        return new StartupException(
                "FUSEBOX_DB_URL must look like jdbc:postgresql://host:5432/database or postgres://host:5432/database.");
    }
}
