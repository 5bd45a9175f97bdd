package pfrun.functions;

import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.types.Row;

/** A script function that folds rows. Between calls its accumulator is an SQL value, which checkpoints can hold. */
public class Aggregate extends AggregateFunction<Object, Row> implements SpecializedFunction {
    private static final long serialVersionUID = 1;

    private Signature signature;
    transient Script script;

    /** The planner looks for a merge method to learn whether it may fold a group in parts. */
    public static final class Merging extends Aggregate {
        private static final long serialVersionUID = 1;

        public void merge(Row accumulator, Iterable<Row> others) {
            for (Row other : others) {
                accumulator.setField(0, script.merge(accumulator.getField(0), other.getField(0)));
            }
        }
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signature.inference()
                .accumulatorTypeStrategy(call -> Optional.of(DataTypes.ROW(DataTypes.FIELD("state", Signature.marked(call, 1)))))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        Aggregate specialized = this instanceof Merging ? new Merging() : new Aggregate();
        specialized.signature = Signature.of(context);
        return specialized;
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        script = new Script(signature, signature.marker().getTypeAt(0), context);
    }

    @Override
    public Row createAccumulator() {
        return Row.of(new Object[] {script.create()});
    }

    public void accumulate(Row accumulator, Object... arguments) {
        accumulator.setField(0, script.fold("accumulate", accumulator.getField(0), arguments));
    }

    public void retract(Row accumulator, Object... arguments) {
        accumulator.setField(0, script.fold("retract", accumulator.getField(0), arguments));
    }

    @Override
    public Object getValue(Row accumulator) {
        return script.finish(accumulator.getField(0));
    }

    @Override
    public void close() {
        Script.close(script);
    }
}
