import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.gateway.rest.SqlGatewayRestEndpoint;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.session.SessionManager;

/**
 * A Flink as a user might have it: plain HTTP, Flink's own defaults, and a gateway that reaches the
 * cluster through REST. It prints the gateway's port and runs until its standard input closes.
 */
public final class StockFlink {
    private static final String LOOPBACK = "127.0.0.1";

    public static void main(String[] args) {
        try {
            System.out.println(start());
            System.in.read();
        } catch (Throwable failure) {
            failure.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    private static int start() throws Exception {
        Configuration config =
                Configuration.fromMap(
                        Map.of(
                                "rest.address", LOOPBACK,
                                "rest.bind-address", LOOPBACK,
                                "rest.bind-port", "0",
                                "jobmanager.bind-host", LOOPBACK,
                                "taskmanager.bind-host", LOOPBACK,
                                "taskmanager.memory.managed.size", "1g",
                                "taskmanager.memory.network.min", "128m",
                                "taskmanager.memory.network.max", "128m",
                                "classloader.check-leaked-classloader", "false",
                                "security.delegation.tokens.enabled", "false"));
        MiniCluster cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(config)
                                .setNumSlotsPerTaskManager(8)
                                .build());
        cluster.start();

        Configuration sessionConfig = new Configuration(config);
        sessionConfig.setString("execution.target", "remote");
        sessionConfig.setString("rest.port", Integer.toString(cluster.getRestAddress().get().getPort()));
        SessionManager sessions = SessionManager.create(new DefaultContext(sessionConfig, List.of()));
        sessions.start();
        SqlGatewayRestEndpoint endpoint = new SqlGatewayRestEndpoint(config, new SqlGatewayServiceImpl(sessions));
        endpoint.start();
        return endpoint.getServerAddress().getPort();
    }
}
