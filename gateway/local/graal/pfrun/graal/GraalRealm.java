package pfrun.graal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import pfrun.functions.Realm;

/** Runs a program on GraalJS, with no access to files, the network, threads or Java. */
public final class GraalRealm implements Realm {
    private static final String PROGRAM = "program";
    private static final Engine ENGINE = newEngine();
    private static final Source VALUES = resource("values.js");
    private static final Source RESULTS = resource("results.js");
    private static final Source BRIDGE = resource("bridge.js");
    private static final ScheduledExecutorService WATCHDOG = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "pfrun-function-watchdog");
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    });

    private final Context context = Context.newBuilder("js")
            .engine(ENGINE)
            .allowHostAccess(HostAccess.NONE)
            .allowExperimentalOptions(true)
            .timeZone(ZoneOffset.UTC)
            .option("js.ecmascript-version", "staging")
            .option("js.locale", "en-US")
            .option("js.load", "false")
            .option("js.print", "false")
            .option("js.graal-builtin", "false")
            .build();
    private final Map<String, Value> methods = new HashMap<>();
    private final Thread owner = Thread.currentThread();
    private volatile Thread caller = owner;
    private volatile Future<?> watch;
    /** Counts the starts and ends of calls, so it is odd during one. */
    private final AtomicLong steps = new AtomicLong();
    private long lastSeenStep;
    private String key;
    private Value bridge;
    private Value bigInt;

    private static Engine newEngine() {
        // Only native code needs that library, and its absence would put a warning in the log.
        System.getProperties().putIfAbsent("polyglotimpl.AttachLibraryFailureAction", "ignore");
        Thread thread = Thread.currentThread();
        ClassLoader jobLoader = thread.getContextClassLoader();
        // GraalJS finds its parts through this loader, and must not keep a job's.
        thread.setContextClassLoader(GraalRealm.class.getClassLoader());
        try {
            return Engine.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
        } finally {
            thread.setContextClassLoader(jobLoader);
        }
    }

    private static Source resource(String name) {
        try {
            return Source.newBuilder("js", GraalRealm.class.getResource(name)).build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void load(String key, String program, Object[] types) {
        this.key = key;
        watch = WATCHDOG.scheduleWithFixedDelay(this::stopIfCancelled, 100, 100, TimeUnit.MILLISECONDS);
        bigInt = context.eval("js", "BigInt");
        Value values = context.eval(VALUES).execute();
        Value start = context.eval(Source.newBuilder("js", program, PROGRAM).cached(false).buildLiteral());
        bridge = context.eval(BRIDGE).execute(values, context.eval(RESULTS).execute(values), start, toGuest(types));
    }

    /** Flink cancels a task by interrupting its thread, which JavaScript may not notice, or may catch and go on. */
    private void stopIfCancelled() {
        long step = steps.get();
        boolean stuck = step % 2 == 1 && step == lastSeenStep;
        lastSeenStep = step;
        if (!owner.isAlive() || stuck && (caller.isInterrupted() || isBeingCancelled())) {
            close();
        }
    }

    /** A function is not told its task's state, but a cancelled task gets a thread that is named after it. */
    private boolean isBeingCancelled() {
        ThreadGroup group = owner.getThreadGroup();
        if (group == null) {
            return true;
        }
        Thread[] threads = new Thread[group.activeCount() * 2];
        return Arrays.stream(threads, 0, group.enumerate(threads))
                .anyMatch(thread -> thread.getName().startsWith("Canceler/Interrupts for " + owner.getName()));
    }

    @Override
    public Object invoke(String method, Object[] arguments) {
        if (caller != Thread.currentThread()) {
            caller = Thread.currentThread();
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = toGuest(arguments[i]);
        }
        steps.lazySet(steps.getPlain() + 1);
        try {
            Value function = methods.get(method);
            if (function == null) {
                methods.put(method, function = bridge.getMember(method));
            }
            return fromGuest(function.execute(arguments));
        } catch (PolyglotException e) {
            throw e.isCancelled() || e.isInterrupted() ? e : failure(e, method, arguments);
        } finally {
            steps.lazySet(steps.getPlain() + 1);
        }
    }

    private Object toGuest(Object value) {
        if (value instanceof Object[] items) {
            for (int i = 0; i < items.length; i++) {
                items[i] = toGuest(items[i]);
            }
            return ProxyArray.fromArray(items);
        }
        return value instanceof BigInteger ? bigInt.execute(value.toString()) : value;
    }

    private Object fromGuest(Value value) {
        if (value.isString()) {
            return value.asString();
        } else if (value.isNumber()) {
            return value.asDouble();
        } else if (value.isNull()) {
            return null;
        } else if (value.isBoolean()) {
            return value.asBoolean();
        } else if (value.canExecute()) {
            // An async function's promise has settled now that control has left JavaScript.
            return fromGuest(value.execute());
        }
        Object[] items = new Object[(int) value.getArraySize()];
        for (int i = 0; i < items.length; i++) {
            items[i] = fromGuest(value.getArrayElement(i));
        }
        return items;
    }

    /** pfrun reads this form, to turn the places in the program into lines of the script. */
    private RuntimeException failure(PolyglotException e, String method, Object[] arguments) {
        StringBuilder places = new StringBuilder();
        int depth = 0;
        for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
            var place = frame.getSourceLocation();
            if (place != null && place.getSource().getName().equals(PROGRAM) && depth++ < 50) {
                places.append(' ').append(place.getStartLine()).append(':').append(place.getStartColumn());
            }
        }
        String input = bridge.invokeMember("input", method, ProxyArray.fromArray(arguments)).asString();
        String cause = e.getGuestObject() == null ? e.getMessage() : bridge.invokeMember("cause", e.getGuestObject()).asString();
        return new RuntimeException(
                "script function " + key + " failed\n  input: " + input + "\n  cause: " + cause + "\n  places:" + places + ".");
    }

    @Override
    public void close() {
        watch.cancel(false);
        context.close(true);
    }
}
