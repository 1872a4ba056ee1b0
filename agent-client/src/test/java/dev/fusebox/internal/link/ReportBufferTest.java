package dev.fusebox.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.Verdict;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportBufferTest extends UplinkFixture {

    @Test
    void afterAnOutageTheNewestReportGoesFirstAndTheOthersFollowWithTheirAges() {
        intervals(3);

        connect();

        assertThat(reports())
                .extracting(Report::getNumber, Report::getAgeMs, Report::getIntervalMs, Report::getOldestNumber)
                .containsExactly(tuple(3L, 0L, 5000L, 1L), tuple(1L, 10_000L, 5000L, 1L), tuple(2L, 5000L, 5000L, 1L));
    }

    @Test
    void aReportIsSentOnEachStreamUntilItIsConfirmed() {
        connect();
        intervals(2);
        reports();
        uplink.reportsStored(List.of(1L));

        connect();
        assertThat(reports())
                .extracting(Report::getNumber, Report::getOldestNumber)
                .containsExactly(tuple(2L, 2L));

        uplink.reportsStored(List.of(2L));
        connect();
        assertThat(reports()).isEmpty();
    }

    @Test
    void aReportThatTheServerCouldNotStoreIsSentAgainOnTheSameStream() {
        connect();
        intervals(1);
        reports();

        IntStream.range(0, 5).forEach(idle -> endInterval());
        assertThat(reports()).isEmpty();
        endInterval();

        assertThat(reports()).extracting(Report::getNumber, Report::getAgeMs).containsExactly(tuple(1L, 30_000L));
    }

    @Test
    void whatIsOlderThanAnHourBecomesOneGap() {
        intervals(721 + 12);

        connect();

        List<Report> arrived = storeAll();
        assertThat(arrived).filteredOn(report -> !report.getLost()).hasSize(721);
        assertThat(arrived)
                .filteredOn(Report::getLost)
                .extracting(Report::getIntervalMs, Report::getAgeMs)
                .containsExactly(tuple(60_000L, 721 * 5000L));
    }

    @Test
    void whatDoesNotFitBecomesAGapAndTheRestGoesNoFasterThanItIsConfirmed() {
        for (int interval = 0; interval < 60; interval++) {
            IntStream.range(0, 500).forEach(number -> call("x".repeat(180) + number, Verdict.SUCCESS));
            endInterval();
        }

        connect();

        List<Report> arrived = new ArrayList<>(reports());
        assertThat(bytes(arrived)).isLessThan(2 * ReportBuffer.BACKLOG_BYTES_PER_CONFIRMATION);
        uplink.reportsStored(arrived.stream().map(Report::getNumber).toList());
        arrived.addAll(storeAll());
        assertThat(bytes(arrived)).isBetween(ReportBuffer.MAX_BYTES * 9 / 10, ReportBuffer.MAX_BYTES + 1000);
        assertThat(arrived).filteredOn(Report::getLost).hasSize(1);
        assertThat(arrived.stream().mapToLong(Report::getIntervalMs).sum()).isEqualTo(60 * 5000);
    }

    @Test
    void aServerThatNeverConfirmsGetsOnlyTheNewestAndTheBacklogWaitsForOneThatDoes() {
        intervals(3);

        connect(Welcome.getDefaultInstance());
        assertThat(reports()).extracting(Report::getNumber).containsExactly(3L);
        intervals(1);
        assertThat(reports()).extracting(Report::getNumber).containsExactly(4L);

        connect();
        assertThat(reports()).extracting(Report::getNumber).containsExactly(1L, 2L);
    }

    @Test
    void aServerThatNeverConfirmsDoesNotGetWhatAnotherMayHaveStored() {
        connect();
        intervals(1);
        reports();

        connect(Welcome.getDefaultInstance());

        assertThat(reports()).isEmpty();
    }

    @Test
    void onClosingTheBacklogThatIsLeftBecomesAGap() {
        intervals(3);
        connect();

        uplink.prepareLastReport();

        assertThat(reports()).extracting(Report::getLost, Report::getIntervalMs).containsExactly(tuple(true, 15_000L));
    }

    private void intervals(int count) {
        for (int i = 0; i < count; i++) {
            call("payments/charge", Verdict.SUCCESS);
            endInterval();
        }
    }

    private List<Report> reports() {
        return sent().stream()
                .filter(AgentMessage::hasReport)
                .map(AgentMessage::getReport)
                .toList();
    }

    private List<Report> storeAll() {
        List<Report> all = new ArrayList<>();
        for (List<Report> some = reports(); !some.isEmpty(); some = reports()) {
            all.addAll(some);
            uplink.reportsStored(some.stream().map(Report::getNumber).toList());
        }
        return all;
    }

    private static int bytes(List<Report> reports) {
        return reports.stream().mapToInt(Report::getSerializedSize).sum();
    }
}
