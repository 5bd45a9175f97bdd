package pfrun;

import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.plugin.DefaultPluginManager;
import org.apache.flink.core.plugin.PluginDescriptor;
import org.apache.flink.core.plugin.PluginManager;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.DecodingFormatFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.EncodingFormatFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;

/** Loads connectors, formats and file systems. Run by itself, it checks and lists them. */
public final class Extensions {
    private Extensions() {}

    /** File systems bundle libraries that clash, so each gets a class loader of its own. */
    static PluginManager plugins(List<String> jars) throws MalformedURLException {
        List<PluginDescriptor> plugins = new ArrayList<>();
        for (String jar : jars) {
            plugins.add(new PluginDescriptor(jar, new URL[] {Path.of(jar).toUri().toURL()}, new String[0]));
        }
        return new DefaultPluginManager(plugins, CoreOptions.getPluginParentFirstLoaderPatterns(new Configuration()));
    }

    /** The arguments are the jars of file system plugins. */
    public static void main(String[] pluginJars) {
        try {
            for (Factory factory : ServiceLoader.load(Factory.class)) {
                check(factory, DynamicTableSourceFactory.class, "connector");
                check(factory, DynamicTableSinkFactory.class, "connector");
                check(factory, DecodingFormatFactory.class, "format");
                check(factory, EncodingFormatFactory.class, "format");
                check(factory, CatalogFactory.class, "catalog");
            }
            plugins(List.of(pluginJars))
                    .load(FileSystemFactory.class)
                    .forEachRemaining(factory -> System.out.println("provides file system " + factory.getScheme()));
        } catch (Throwable failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                System.out.println(cause);
            }
            System.exit(1);
        }
    }

    private static void check(Factory factory, Class<?> role, String kind) {
        if (!role.isInstance(factory)) {
            return;
        }
        if (!kind.equals("format")) {
            // Fails when two jars claim the name, which would break it for every query.
            FactoryUtil.discoverFactory(
                    Extensions.class.getClassLoader(), role.asSubclass(Factory.class), factory.factoryIdentifier());
        }
        System.out.println("provides " + kind + " " + factory.factoryIdentifier());
    }
}
