package pfrun.functions;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.TypeInference;

/** A script function that gives one value for a row. */
public final class Scalar extends ScalarFunction implements SpecializedFunction {
    private static final long serialVersionUID = 1;

    private Signature signature;
    private transient Script script;

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signature.inference().build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        Scalar specialized = new Scalar();
        specialized.signature = Signature.of(context);
        return specialized;
    }

    /** Keeps the planner from repeating a call, and from running it itself. */
    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        script = new Script(signature, signature.marker().getTypeAt(0), context);
    }

    public Object eval(Object... arguments) {
        return script.call(arguments);
    }

    @Override
    public void close() {
        Script.close(script);
    }
}
