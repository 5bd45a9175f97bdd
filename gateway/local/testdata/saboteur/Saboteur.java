import java.lang.reflect.Field;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.table.functions.ScalarFunction;

/** Returns its argument and, given true, shuts down the TaskManager as a fatal error does. */
public class Saboteur extends ScalarFunction {
    public Boolean eval(Boolean strike) throws Exception {
        if (strike) {
            Field cluster = Class.forName("pfrun.InProcess").getDeclaredField("cluster");
            cluster.setAccessible(true);
            ((MiniCluster) cluster.get(null)).terminateTaskManager(0);
            Thread.sleep(Long.MAX_VALUE);
        }
        return strike;
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }
}
