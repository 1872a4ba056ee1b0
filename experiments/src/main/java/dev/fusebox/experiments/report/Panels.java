package dev.fusebox.experiments.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The look of one panel. */
final class Panels {
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    /** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
    private static final int[] COLORS = {0xD55E00, 0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x000000};

    private Panels() {}

    static XYPlot draw(Plot.Panel panel, List<Plot.Band> bands) {
        XYSeriesCollection data = new XYSeriesCollection();
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setLegendLine(new Line2D.Double(-12, 0, 12, 0));
        for (Plot.Series series : panel.series()) {
            style(renderer, data.getSeriesCount(), series.joined());
            XYSeries points = new XYSeries(series.name());
            series.points().forEach(point -> points.add(point.x(), point.y()));
            data.addSeries(points);
        }
        XYPlot plot = new XYPlot(data, null, styled(yAxis(panel)), renderer);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        bands.forEach(band -> plot.addDomainMarker(marker(band), Layer.BACKGROUND));
        return plot;
    }

    static ValueAxis styled(ValueAxis axis) {
        axis.setLabelFont(FONT);
        axis.setTickLabelFont(FONT);
        return axis;
    }

    /** Every other line is dashed, so that one that runs on top of another leaves it visible. */
    private static void style(XYLineAndShapeRenderer renderer, int index, boolean joined) {
        float[] dashes = index % 2 == 0 ? null : new float[] {6, 4};
        renderer.setSeriesStroke(index, new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        renderer.setSeriesPaint(index, new Color(COLORS[index % COLORS.length]));
        renderer.setSeriesShape(index, new Ellipse2D.Double(-3, -3, 6, 6));
        renderer.setSeriesLinesVisible(index, joined);
        renderer.setSeriesShapesVisible(index, !joined);
    }

    private static ValueAxis yAxis(Plot.Panel panel) {
        if (panel.scale() == Plot.Scale.LOGARITHMIC) {
            LogAxis axis = new LogAxis(panel.yLabel());
            axis.setNumberFormatOverride(NumberFormat.getNumberInstance(Locale.ROOT));
            axis.setTickUnit(new NumberTickUnit(1));
            return axis;
        }
        NumberAxis axis = new NumberAxis(panel.yLabel());
        axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        // Keeps a line at zero off the frame, and leaves room above for the labels of the bands.
        axis.setAutoRangeStickyZero(false);
        axis.setUpperMargin(0.16);
        return axis;
    }

    private static IntervalMarker marker(Plot.Band band) {
        IntervalMarker marker = new IntervalMarker(band.from(), band.to(), new Color(0xEDEDED));
        marker.setLabel(band.label());
        marker.setLabelFont(FONT);
        marker.setLabelBackgroundColor(new Color(0, true));
        marker.setLabelAnchor(RectangleAnchor.TOP);
        marker.setLabelTextAnchor(TextAnchor.TOP_CENTER);
        return marker;
    }
}
