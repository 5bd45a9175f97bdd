package pfrun;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.PluginManager;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.gateway.service.context.DefaultContext;

/**
 * Runs a Flink cluster and a SQL Gateway in one JVM. It talks to pfrun through files in its working
 * directory, and exits when they are gone or it has been idle for long enough.
 */
public final class Launcher {
    private static final Path ENDPOINTS = Path.of("endpoints.json");

    private static final long WATCH_INTERVAL_MILLIS = 500;

    private Launcher() {}

    /** The arguments are the jars of file system plugins. */
    public static void main(String[] pluginJars) {
        try {
            run(Extensions.plugins(List.of(pluginJars)));
        } catch (Throwable failure) {
            failure.printStackTrace();
            // Flink's threads would keep a broken JVM alive.
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void run(PluginManager plugins) throws Exception {
        Configuration config = loadConfiguration();
        FileSystem.initialize(config, plugins);
        MiniCluster cluster = startCluster(config, plugins);
        InProcess.cluster = cluster;
        int clusterPort = cluster.getRestAddress().get().getPort();

        Configuration sessionConfig = new Configuration(config);
        sessionConfig.setString("execution.target", InProcess.TARGET);
        sessionConfig.setString("rest.port", Integer.toString(clusterPort));
        Usage usage = new Usage(new DefaultContext(sessionConfig, List.of()), cluster);
        usage.start();
        Gateway gateway = new Gateway(config, usage);
        gateway.start();
        int gatewayPort = gateway.getServerAddress().getPort();

        Path draft = Path.of("endpoints.draft");
        Files.writeString(draft, "{\"gateway\":" + gatewayPort + ",\"jobManager\":" + clusterPort + "}");
        Files.move(draft, ENDPOINTS, StandardCopyOption.ATOMIC_MOVE);
        watch(cluster, gateway, usage);
    }

    private static Configuration loadConfiguration() throws Exception {
        Configuration config = readProperties("defaults.properties");
        if (Files.exists(Path.of(GlobalConfiguration.FLINK_CONF_FILENAME))) {
            config.addAll(GlobalConfiguration.loadConfiguration("."));
        }
        config.addAll(readProperties("enforced.properties"));
        return config;
    }

    private static Configuration readProperties(String name) throws Exception {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(name))) {
            properties.load(reader);
        }
        return ConfigurationUtils.createConfiguration(properties);
    }

    private static MiniCluster startCluster(Configuration config, PluginManager plugins) throws Exception {
        MiniCluster cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(config)
                                .setNumTaskManagers(1)
                                .setNumSlotsPerTaskManager(config.get(TaskManagerOptions.NUM_TASK_SLOTS))
                                .setPluginManager(plugins)
                                .build());
        cluster.start();
        return cluster;
    }

    private static void watch(MiniCluster cluster, Gateway gateway, Usage usage) throws Exception {
        Duration idleTimeout = Duration.ofMillis(Long.getLong("pfrun.idle-millis"));
        int checksWithoutTaskManager = 0;
        while (cluster.isRunning() && Files.exists(ENDPOINTS) && !usage.isRetired()) {
            if (usage.isSettled() && usage.retireIfIdleFor(idleTimeout)) {
                Files.move(ENDPOINTS, Path.of("retired"));
                // Saving pauses the JVM, and a late client is better refused than kept waiting.
                gateway.closeAsync().get(1, TimeUnit.MINUTES);
                ClassArchive.saveIfWanted();
                return;
            }
            // Flink does not replace a TaskManager that died. A new one takes a moment to register.
            if (cluster.getResourceOverview().get(5, TimeUnit.MINUTES).getNumberTaskManagers() > 0) {
                checksWithoutTaskManager = 0;
            } else if (++checksWithoutTaskManager % 20 == 2) {
                cluster.startTaskManager();
            }
            Thread.sleep(WATCH_INTERVAL_MILLIS);
        }
    }
}
