package pfrun.functions;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A running program. Values cross it as null, Boolean, Number, String and Object[].
 *
 * <p>Only its implementation needs GraalJS. A cluster has that in lib/. The local Flink starts
 * without, and loads it at first use from the jars listed in the file that a property names.
 */
public interface Realm {
    /** Types has the result's, the accumulator's or null, and then each argument's. */
    void load(String key, String program, Object[] types);

    Object invoke(String method, Object[] arguments);

    void close();

    static Realm create() throws IOException, ReflectiveOperationException {
        return (Realm) Loader.get().loadClass("pfrun.graal.GraalRealm").getConstructor().newInstance();
    }

    /** All jobs share one class loader, so that only the first waits for GraalJS to warm up. */
    final class Loader {
        private static List<String> jars;
        private static ClassLoader loader;

        private Loader() {}

        static synchronized ClassLoader get() throws IOException {
            String list = System.getProperty("pfrun.function-jars");
            if (list == null) {
                return Realm.class.getClassLoader();
            }
            List<String> wanted = Files.readAllLines(Path.of(list));
            if (!wanted.equals(jars)) {
                List<URL> urls = new ArrayList<>();
                for (String jar : wanted) {
                    urls.add(Path.of(jar).toUri().toURL());
                }
                loader = new URLClassLoader(urls.toArray(URL[]::new), Realm.class.getClassLoader());
                jars = wanted;
            }
            return loader;
        }
    }
}
