package pfrun.functions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Repacks one type's values between Flink's internal form and a Realm's. It checks nothing: values.js does. */
final class Wire {
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private final LogicalType type;
    private final LogicalTypeRoot root;
    private final ZoneId zone;
    private final Wire[] parts;
    private final ArrayData.ElementGetter element;
    private final RowData.FieldGetter[] fields;

    private Wire(LogicalType type, ZoneId zone, Wire[] parts) {
        this.type = type;
        this.root = type.getTypeRoot();
        this.zone = zone;
        this.parts = parts;
        element = ArrayData.createElementGetter(type.copy(true));
        fields = IntStream.range(0, parts.length)
                .mapToObj(i -> RowData.createFieldGetter(parts[i].type.copy(true), i))
                .toArray(RowData.FieldGetter[]::new);
    }

    static Wire of(LogicalType type, ZoneId zone) {
        Wire[] parts = type.getChildren().stream().map(child -> of(child, zone)).toArray(Wire[]::new);
        if (type.is(LogicalTypeRoot.MULTISET)) {
            parts = new Wire[] {parts[0], of(new IntType(), zone)};
        }
        return new Wire(type, zone, parts);
    }

    /** The type as values.js reads it. */
    Object[] describe() {
        int size = switch (root) {
            case CHAR, BINARY -> LogicalTypeChecks.getLength(type);
            case DECIMAL, TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> LogicalTypeChecks.getPrecision(type);
            default -> 0;
        };
        int scale = root == LogicalTypeRoot.DECIMAL ? LogicalTypeChecks.getScale(type) : 0;
        Object[] names = type instanceof RowType row ? row.getFieldNames().toArray() : new Object[0];
        Object[] described = Arrays.stream(parts).map(Wire::describe).toArray();
        return new Object[] {root.name(), type.asSummaryString(), type.isNullable(), size, scale, names, described};
    }

    Object toScript(Object value) {
        if (value == null) {
            return null;
        }
        return switch (root) {
            case CHAR, VARCHAR -> value.toString();
            case BOOLEAN, DOUBLE, INTEGER, DATE, TIME_WITHOUT_TIME_ZONE, INTERVAL_YEAR_MONTH -> value;
            case TINYINT, SMALLINT -> ((Number) value).intValue();
            case BIGINT, INTERVAL_DAY_TIME -> integer((Long) value);
            case FLOAT -> ((Float) value).doubleValue();
            case DECIMAL -> ((DecimalData) value).toBigDecimal().toPlainString();
            case BINARY, VARBINARY -> new String((byte[]) value, ISO_8859_1);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    new Object[] {integer(((TimestampData) value).getMillisecond()), ((TimestampData) value).getNanoOfMillisecond()};
            case ARRAY -> parts[0].items((ArrayData) value);
            case MAP, MULTISET -> new Object[] {parts[0].items(((MapData) value).keyArray()), parts[1].items(((MapData) value).valueArray())};
            case ROW -> fields((RowData) value);
            default -> throw new IllegalArgumentException("a script function cannot take a value of type " + type);
        };
    }

    private static Object integer(long n) {
        if (n == (int) n) {
            return (int) n;
        }
        return -MAX_SAFE_INTEGER <= n && n <= MAX_SAFE_INTEGER ? (Object) (double) n : BigInteger.valueOf(n);
    }

    private Object[] items(ArrayData array) {
        Object[] items = new Object[array.size()];
        for (int i = 0; i < items.length; i++) {
            items[i] = toScript(element.getElementOrNull(array, i));
        }
        return items;
    }

    private Object[] fields(RowData row) {
        Object[] values = new Object[parts.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts[i].toScript(fields[i].getFieldOrNull(row));
        }
        return values;
    }

    Object toFlink(Object value) {
        if (value == null) {
            return null;
        }
        return switch (root) {
            case CHAR, VARCHAR -> StringData.fromString((String) value);
            case BOOLEAN, DOUBLE -> value;
            case TINYINT -> ((Double) value).byteValue();
            case SMALLINT -> ((Double) value).shortValue();
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> ((Double) value).intValue();
            case BIGINT -> value instanceof String digits ? Long.parseLong(digits) : ((Double) value).longValue();
            case FLOAT -> ((Double) value).floatValue();
            case DECIMAL -> DecimalData.fromBigDecimal(
                    new BigDecimal((String) value), LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
            case BINARY, VARBINARY -> ((String) value).getBytes(ISO_8859_1);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp((Object[]) value);
            case ARRAY -> new GenericArrayData(Arrays.stream((Object[]) value).map(parts[0]::toFlink).toArray());
            case MAP -> map((Object[]) value);
            case ROW -> row((Object[]) value);
            default -> throw new IllegalArgumentException("a script function cannot give a value of type " + type);
        };
    }

    /** The third part says that the time is a wall clock's. */
    private TimestampData timestamp(Object[] time) {
        TimestampData at = TimestampData.fromEpochMillis(((Double) time[0]).longValue(), ((Double) time[1]).intValue());
        boolean needsZone = root == LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE && (Boolean) time[2];
        return needsZone ? TimestampData.fromInstant(at.toLocalDateTime().atZone(zone).toInstant()) : at;
    }

    private MapData map(Object[] entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            map.put(parts[0].toFlink(((Object[]) entry)[0]), parts[1].toFlink(((Object[]) entry)[1]));
        }
        return new GenericMapData(map);
    }

    private RowData row(Object[] values) {
        GenericRowData row = new GenericRowData(values.length);
        for (int i = 0; i < values.length; i++) {
            row.setField(i, parts[i].toFlink(values[i]));
        }
        return row;
    }
}
