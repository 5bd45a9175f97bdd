package pfrun.functions;

import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Base64;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.logical.LogicalType;

/** One task's copy of a script function, which takes and gives Flink's internal values. */
final class Script {
    private final Realm realm;
    private final Wire result;
    private final Wire state;
    private final Wire[] parameters;

    Script(Signature signature, LogicalType resultType, FunctionContext context) throws Exception {
        // Flink's web interface and logs hide a parameter whose name has "secret" in it.
        String program = context.getJobParameter("pfrun.secret." + signature.key(), null);
        if (program == null) {
            throw new IllegalStateException("pipeline.global-job-parameters lacks the script function " + signature.key());
        }
        ZoneId zone = ZoneId.of(new String(decode(context.getJobParameter("pfrun.zone", "")), StandardCharsets.UTF_8));
        result = Wire.of(resultType, zone);
        state = signature.marker().getFieldCount() > 1 ? Wire.of(signature.marker().getTypeAt(1), zone) : null;
        parameters = signature.arguments().stream().map(type -> Wire.of(type, zone)).toArray(Wire[]::new);
        Object[] types = Stream.concat(Stream.of(result, state), Stream.of(parameters)).map(w -> w == null ? null : w.describe()).toArray();
        realm = Realm.create();
        realm.load(signature.key(), new String(decode(program), StandardCharsets.UTF_8), types);
    }

    private static byte[] decode(String parameter) {
        return Base64.getUrlDecoder().decode(parameter);
    }

    Object call(Object[] arguments) {
        return result.toFlink(realm.invoke("call", convert(arguments, 0)));
    }

    Object create() {
        return state.toFlink(realm.invoke("create", new Object[0]));
    }

    Object fold(String method, Object accumulator, Object[] arguments) {
        Object[] values = convert(arguments, 1);
        values[0] = state.toScript(accumulator);
        return state.toFlink(realm.invoke(method, values));
    }

    Object merge(Object accumulator, Object other) {
        return state.toFlink(realm.invoke("merge", new Object[] {state.toScript(accumulator), state.toScript(other)}));
    }

    Object finish(Object accumulator) {
        return result.toFlink(realm.invoke("finish", new Object[] {state.toScript(accumulator)}));
    }

    /** Drops the marker, and leaves some places free at the start. */
    private Object[] convert(Object[] arguments, int free) {
        Object[] values = new Object[free + parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            values[free + i] = parameters[i].toScript(arguments[i + 1]);
        }
        return values;
    }

    /** Flink also closes a function that it failed to open. */
    static void close(Script script) {
        if (script != null) {
            script.realm.close();
        }
    }
}
