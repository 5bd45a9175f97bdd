package pfrun.functions;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;

/** A script function that gives any number of rows for a row. */
public final class Table extends TableFunction<RowData> implements SpecializedFunction {
    private static final long serialVersionUID = 1;

    private Signature signature;
    private transient Script script;
    private transient int width;

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signature.inference().build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        Table specialized = new Table();
        specialized.signature = Signature.of(context);
        return specialized;
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        LogicalType row = signature.marker().getTypeAt(0);
        width = row.getChildren().size();
        script = new Script(signature, new ArrayType(row), context);
    }

    public void eval(Object... arguments) {
        ArrayData rows = (ArrayData) script.call(arguments);
        for (int i = 0; i < rows.size(); i++) {
            collect(rows.getRow(i, width));
        }
    }

    @Override
    public void close() {
        Script.close(script);
    }
}
