package dev.fusebox.experiments.report;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.StringWriter;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Has JFreeChart draw a plot on Batik's SVG canvas. */
final class Charts {
    private static final int WIDTH = 820;
    private static final int PANEL_HEIGHT = 210;
    private static final int TITLE_AND_LEGEND_HEIGHT = 120;

    private Charts() {}

    static String svg(Plot plot) throws IOException {
        Dimension size = new Dimension(
                WIDTH, TITLE_AND_LEGEND_HEIGHT + PANEL_HEIGHT * plot.panels().size());
        SVGGraphics2D canvas = canvas();
        canvas.setSVGCanvasSize(size);
        chart(plot).draw(canvas, new Rectangle(size));

        // With a view box the picture shrinks to fit a narrow page.
        Element root = canvas.getRoot();
        root.setAttribute("viewBox", "0 0 " + size.width + " " + size.height);
        StringWriter svg = new StringWriter();
        canvas.stream(root, svg);
        return svg.toString();
    }

    private static JFreeChart chart(Plot plot) {
        NumberAxis xAxis = new NumberAxis(plot.xLabel());
        xAxis.setAutoRangeIncludesZero(false);
        xAxis.setLowerMargin(0.01);
        xAxis.setUpperMargin(0.01);
        CombinedDomainXYPlot stack = new CombinedDomainXYPlot(Panels.styled(xAxis));
        stack.setGap(18);
        for (Plot.Panel panel : plot.panels()) {
            stack.add(Panels.draw(panel, plot.bands()));
        }
        XYPlot first = stack.getSubplots().get(0);
        stack.setFixedLegendItems(first.getLegendItems());

        JFreeChart chart = new JFreeChart(plot.title(), Panels.FONT.deriveFont(Font.BOLD, 16f), stack, true);
        chart.setBackgroundPaint(Color.WHITE);
        chart.setPadding(new RectangleInsets(8, 4, 4, 12));
        chart.getLegend().setItemFont(Panels.FONT);
        chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 4, 2, 12));
        return chart;
    }

    private static SVGGraphics2D canvas() {
        try {
            Document document =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument();
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
            context.setPrecision(2);
            return new SVGGraphics2D(context, false);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("This JDK has no XML support", e);
        }
    }
}
