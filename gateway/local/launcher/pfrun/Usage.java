package pfrun;

import java.time.Duration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.table.gateway.api.session.SessionEnvironment;
import org.apache.flink.table.gateway.api.utils.SqlGatewayException;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.session.Session;
import org.apache.flink.table.gateway.service.session.SessionManagerImpl;

/** A session manager that can retire while unused, with no client slipping in as it does. */
final class Usage extends SessionManagerImpl {
    private final MiniCluster cluster;
    private long lastUsedNanos = System.nanoTime();
    private boolean retired;

    Usage(DefaultContext context, MiniCluster cluster) {
        super(context);
        this.cluster = cluster;
    }

    @Override
    public synchronized Session openSession(SessionEnvironment environment) {
        touch();
        return super.openSession(environment);
    }

    synchronized void touch() {
        if (retired) {
            throw new SqlGatewayException("The local Flink is shutting down.");
        }
        lastUsedNanos = System.nanoTime();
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
