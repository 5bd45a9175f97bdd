package pfrun.functions;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.SpecializedFunction.SpecializedContext;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/**
 * What a call says about its script function. The first argument is a NULL of type ROW, whose first
 * field has the program's key as its name and the result's type. A second has the accumulator's.
 * Unlike a literal, a type reaches every phase of an aggregate and adds nothing to its rows.
 */
record Signature(RowType marker, List<LogicalType> arguments) implements Serializable {
    static Signature of(SpecializedContext context) {
        List<LogicalType> types =
                context.getCallContext().getArgumentDataTypes().stream().map(DataType::getLogicalType).toList();
        return new Signature((RowType) types.get(0), List.copyOf(types.subList(1, types.size())));
    }

    String key() {
        return marker.getFieldNames().get(0);
    }

    /** The type of one of the marker's fields, in Flink's internal form. */
    static DataType marked(CallContext call, int field) {
        return DataTypeUtils.toInternalDataType(call.getArgumentDataTypes().get(0).getLogicalType().getChildren().get(field));
    }

    static TypeInference.Builder inference() {
        return TypeInference.newBuilder()
                .inputTypeStrategy(new AnyArguments())
                .outputTypeStrategy(call -> Optional.of(marked(call, 0)));
    }

    private static final class AnyArguments implements InputTypeStrategy {
        @Override
        public ArgumentCount getArgumentCount() {
            return ConstantArgumentCount.from(1);
        }

        @Override
        public Optional<List<DataType>> inferInputTypes(CallContext call, boolean throwOnFailure) {
            return Optional.of(call.getArgumentDataTypes().stream().map(DataTypeUtils::toInternalDataType).toList());
        }

        @Override
        public List<org.apache.flink.table.types.inference.Signature> getExpectedSignatures(FunctionDefinition definition) {
            return List.of();
        }
    }
}
