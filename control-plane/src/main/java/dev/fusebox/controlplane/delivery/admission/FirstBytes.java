package dev.fusebox.controlplane.delivery.admission;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;

/**
 * Tells a gRPC client from a browser or the command line, by what it sends first. Only gRPC insists on HTTP/2. A client that
 * is not recognised is merely not paced.
 */
final class FirstBytes {
    private static final byte[] HTTP_2_PREFACE = "PRI * HTTP/2.0".getBytes(StandardCharsets.US_ASCII);
    private static final byte TLS_HANDSHAKE = 22;

    /** TLS's extension 16, of five bytes: a list, of three bytes, whose only protocol is "h2". */
    private static final byte[] OFFERS_ONLY_HTTP_2 = {0, 16, 0, 5, 0, 3, 2, 'h', '2'};

    private FirstBytes() {}

    /** It leaves the bytes unread. */
    static boolean areFromGrpcClient(ByteBuf bytes) {
        if (bytes.isReadable() && bytes.getByte(bytes.readerIndex()) == TLS_HANDSHAKE) {
            return ByteBufUtil.indexOf(Unpooled.wrappedBuffer(OFFERS_ONLY_HTTP_2), bytes) >= 0;
        }
        return ByteBufUtil.equals(
                bytes, bytes.readerIndex(), Unpooled.wrappedBuffer(HTTP_2_PREFACE), 0, HTTP_2_PREFACE.length);
    }
}
