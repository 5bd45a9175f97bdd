package pfrun;

import org.apache.flink.client.deployment.StandaloneClientFactory;
import org.apache.flink.client.deployment.StandaloneClusterDescriptor;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.deployment.executors.AbstractSessionClusterExecutor;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.ClusterClientProvider;
import org.apache.flink.client.program.MiniClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;

/**
 * An execution target that calls the cluster in this JVM directly. Through REST, the gateway would
 * make a TLS connection for every step of every job, and poll for its end.
 */
public final class InProcess extends StandaloneClientFactory implements PipelineExecutorFactory {
    static final String TARGET = "pfrun-in-process";

    /** Static because Flink creates this factory itself, as a service. */
    static volatile MiniCluster cluster;

    @Override
    public String getName() {
        return TARGET;
    }

    @Override
    public boolean isCompatibleWith(Configuration config) {
        return TARGET.equals(config.get(DeploymentOptions.TARGET));
    }

    @Override
    public PipelineExecutor getExecutor(Configuration config) {
        return new AbstractSessionClusterExecutor<>(this, config);
    }

    @Override
    public StandaloneClusterDescriptor createClusterDescriptor(Configuration config) {
        return new StandaloneClusterDescriptor(config) {
            @Override
            @SuppressWarnings("unchecked") // nothing reads the client's cluster id
            public ClusterClientProvider<StandaloneClusterId> retrieve(StandaloneClusterId id) {
                ClusterClient<?> client = new MiniClusterClient(config, cluster);
                return () -> (ClusterClient<StandaloneClusterId>) client;
            }
        };
    }
}
