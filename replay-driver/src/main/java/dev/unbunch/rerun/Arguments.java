package dev.unbunch.rerun;

import dev.unbunch.schema.ClassLayout;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/** Replaces the object references and the movement timestamps among the arguments of calls. */
record Arguments(LongUnaryOperator guids, DoubleUnaryOperator timestamps) {
    ClassLayout.Content rewrite(ClassLayout layout, ClassLayout.Content content) {
        List<ClassLayout.Field> calls = new ArrayList<>();
        for (ClassLayout.Field call : content.fields()) {
            Rpc rpc = layout.rpc(call.name());
            calls.add(
                    rpc == null
                            ? call
                            : new ClassLayout.Field(
                                    call.name(),
                                    rewrite(
                                            rpc.parameters(),
                                            call.values(),
                                            rpc.name().contains("Move"))));
        }
        return new ClassLayout.Content(content.properties(), calls);
    }

    private List<Object> rewrite(List<Member> members, List<?> values, boolean move) {
        List<Object> rewritten = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            rewritten.add(rewrite(members.get(i), values.get(i), move));
        }
        return rewritten;
    }

    private Object rewrite(Member member, Object value, boolean move) {
        ValueType type = member.type();
        if (value instanceof Long guid
                && guid != 0
                && (type instanceof ValueType.Reference || type instanceof ValueType.SoftReference)) {
            return guids.applyAsLong(guid);
        } else if (move
                && value instanceof Double seconds
                && member.name().regionMatches(true, 0, "TimeStamp", 0, "TimeStamp".length())) {
            return timestamps.applyAsDouble(seconds);
        } else if (type instanceof ValueType.Struct struct) {
            return rewrite(struct.members(), (List<?>) value, move);
        } else if (type instanceof ValueType.ArrayType array) {
            return rewrite(
                    Collections.nCopies(((List<?>) value).size(), new Member(member.name(), array.element())),
                    (List<?>) value,
                    move);
        }
        return value;
    }
}
