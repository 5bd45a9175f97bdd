package pfrun;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.management.ObjectName;

/** Saves the classes that this JVM has loaded, so that the next one starts sooner. */
final class ClassArchive {
    private ClassArchive() {}

    static void saveIfWanted() throws Exception {
        String target = System.getProperty("pfrun.class-archive");
        if (target == null) {
            return;
        }
        String draft = "classes.jsa";
        ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmCds",
                        new Object[] {new String[] {"dynamic_dump", draft}},
                        new String[] {String[].class.getName()});
        Files.move(Path.of(draft), Path.of(target), StandardCopyOption.ATOMIC_MOVE);
    }
}
