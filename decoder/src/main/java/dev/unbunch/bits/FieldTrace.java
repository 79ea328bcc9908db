package dev.unbunch.bits;

/** Is told of every field that a {@link BitReader} reads, so that one decoder also serves to display a packet. */
public interface FieldTrace {
    void field(String name, int offset, int width, Object value);

    /** Explains the value of the field or group that was read last. */
    void note(String meaning);

    void begin(String group, int offset);

    void end(int offset);
}
