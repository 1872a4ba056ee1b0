package dev.fusebox.internal.snapshot;

import dev.fusebox.internal.fleet.FallbackShare;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.protocol.ShareMessages;
import dev.fusebox.protocol.cache.CacheFile;
import dev.fusebox.protocol.cache.CachedShare;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fallback shares of the fleet's rate limits, on disk beside the snapshot, for a start with the control plane down. */
public final class ShareCache {
    private final DiskCache file;

    public ShareCache(DiskCache snapshots) {
        file = snapshots.forShares();
    }

    public Map<LimitName, FallbackShare> read() {
        Map<LimitName, FallbackShare> shares = new HashMap<>();
        for (CachedShare share : file.read().map(CacheFile::getSharesList).orElse(List.of())) {
            shares.put(
                    ShareMessages.fromMessage(share.getLimit()), new FallbackShare(share.getTurns(), share.getCalls()));
        }
        return shares;
    }

    public void writeLater(Map<LimitName, FallbackShare> shares) {
        file.writeLater(() -> {
            CacheFile.Builder content = CacheFile.newBuilder();
            shares.forEach((name, share) -> content.addShares(CachedShare.newBuilder()
                    .setLimit(ShareMessages.toMessage(name))
                    .setTurns(share.turns())
                    .setCalls(share.calls())));
            return content;
        });
    }

    public void close() {
        file.close();
    }
}
