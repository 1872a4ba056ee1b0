package dev.fusebox.okhttp;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.spi.PulledBody;
import java.io.IOException;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;

/** A body that times out if it stalls, and counts as a failure if it breaks off. */
final class WatchedSource extends ForwardingSource {
    private final PulledBody reads;

    private WatchedSource(ResponseBody body, PulledBody reads) {
        super(body.source());
        this.reads = reads;
    }

    static ResponseBody of(ResponseBody body, PulledBody reads) {
        return ResponseBody.create(
                Okio.buffer(new WatchedSource(body, reads)), body.contentType(), body.contentLength());
    }

    @Override
    public long read(Buffer sink, long byteCount) throws IOException {
        try {
            return reads.read(() -> super.read(sink, byteCount));
        } catch (CallTimeoutException stall) {
            throw FuseboxInterceptor.interrupted(stall);
        }
    }

    @Override
    public void close() throws IOException {
        reads.close();
        super.close();
    }
}
