package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Verdict;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlRulesTest {
    @ParameterizedTest
    @CsvSource({
        "22012, SUCCESS",
        "42601, SUCCESS",
        "40001, SUCCESS",
        "40P01, SUCCESS",
        "53100, FAILURE",
        "08006, PERMANENT_FAILURE",
        "57014, PERMANENT_FAILURE",
        "58030, PERMANENT_FAILURE",
        "XX001, PERMANENT_FAILURE",
        ", IGNORED"
    })
    void aStatementIsJudgedByItsState(String state, String verdict) {
        assertThat(SqlVerdicts.onStatement(new SQLException("", state))).hasToString(verdict);
    }

    @Test
    void aTypeThatTellsOfAFailureNeedsNoState() {
        assertThat(SqlVerdicts.onStatement(new SQLTimeoutException())).isEqualTo(Verdict.PERMANENT_FAILURE);
        assertThat(SqlVerdicts.onStatement(new SQLRecoverableException())).isEqualTo(Verdict.PERMANENT_FAILURE);
    }

    @Test
    void aRefusedLoginIsNotRetriedAndAMissingFeatureIsNoFailure() {
        assertThat(SqlVerdicts.onConnecting(new SQLException("", "28P01"))).isEqualTo(Verdict.PERMANENT_FAILURE);
        assertThat(SqlVerdicts.onConnecting(new SQLFeatureNotSupportedException()))
                .isEqualTo(Verdict.IGNORED);
    }

    @ParameterizedTest
    @CsvSource({
        "' /* idempotent */select 1', true, false, false",
        "select '/* idempotent */', false, false, false",
        "/* app=shop */ Start Transaction, false, true, false",
        "beginning, false, false, false",
        "rollback to savepoint first;, false, false, true",
        "commit; delete from orders, false, false, false"
    })
    void onlyTheStartOfTheTextIsRead(String text, boolean idempotent, boolean begins, boolean ends) {
        assertThat(new SqlText(text))
                .extracting(SqlText::isIdempotent, SqlText::beginsTransaction, SqlText::endsTransaction)
                .containsExactly(idempotent, begins, ends);
    }
}
