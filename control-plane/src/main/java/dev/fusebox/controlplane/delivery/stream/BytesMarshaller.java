package dev.fusebox.controlplane.delivery.stream;

import com.google.protobuf.ByteString;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Leaves a message as bytes, so that its stream decides when to parse it. */
final class BytesMarshaller implements MethodDescriptor.Marshaller<ByteString> {
    @Override
    public InputStream stream(ByteString bytes) {
        return bytes.newInput();
    }

    @Override
    public ByteString parse(InputStream message) {
        try {
            return ByteString.readFrom(message, Math.max(1, message.available()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
