package pfrun;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.table.gateway.api.session.SessionEnvironment;
import org.apache.flink.table.gateway.api.utils.SqlGatewayException;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.session.Session;
import org.apache.flink.table.gateway.service.session.SessionManagerImpl;

/** A session manager that can retire while unused, with no client slipping in as it does. */
final class Usage extends SessionManagerImpl {
    /** Exists when pfrun wants this instance replaced as soon as nobody is using it. */
    private static final Path OUTDATED = Path.of("outdated");

    private final MiniCluster cluster;
    private final long startedNanos = System.nanoTime();
    private long lastUsedNanos = startedNanos;
    private boolean hadSession;
    private boolean retired;

    Usage(DefaultContext context, MiniCluster cluster) {
        super(context);
        this.cluster = cluster;
    }

    @Override
    public synchronized Session openSession(SessionEnvironment environment) {
        touch();
        hadSession = true;
        return super.openSession(environment);
    }

    /** Either throws, or promises a new client that this instance stays for a while. */
    synchronized void greet() {
        if (Files.exists(OUTDATED)) {
            retireIfIdleFor(Duration.ZERO);
        }
        touch();
    }

    private void touch() {
        if (retired) {
            throw new SqlGatewayException("The local Flink is shutting down.");
        }
        lastUsedNanos = System.nanoTime();
    }

    /** Whether whoever started this instance has had time to use it, however slow the machine. */
    synchronized boolean isSettled() {
        return hadSession || System.nanoTime() - startedNanos > Duration.ofMinutes(2).toNanos();
    }

    synchronized boolean isRetired() {
        return retired;
    }

    synchronized boolean retireIfIdleFor(Duration timeout) {
        if (currentSessionCount() > 0 || hasJobs()) {
            lastUsedNanos = System.nanoTime();
        } else if (System.nanoTime() - lastUsedNanos >= timeout.toNanos()) {
            retired = true;
        }
        return retired;
    }

    private boolean hasJobs() {
        return cluster.requestClusterOverview().join().getNumJobsRunningOrPending() > 0;
    }
}
