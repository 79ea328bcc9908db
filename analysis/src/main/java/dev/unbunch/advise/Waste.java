package dev.unbunch.advise;

/** What a rule can find. Those that share a code have different remedies. */
enum Waste {
    SAME_VALUE("unchanged"),
    FLAPPING("unchanged"),
    WHOLE_ARRAY("whole-array"),
    SHIFTED_ARRAY("whole-array"),
    BUSY_WHILE_STILL("update-rate"),
    BUSY_WHILE_FAR("update-rate"),
    RELIABLE_SPAM("reliable-spam"),
    SMALL_CALLS("overhead"),
    SMALL_SERVER_PACKETS("overhead"),
    SMALL_CLIENT_PACKETS("overhead"),
    REPEATED_TEXT("repeated-text"),
    PLAIN_VECTOR("quantize"),
    PLAIN_NUMBER("quantize"),
    FINE_ROTATOR("quantize"),
    FINE_MOVEMENT("quantize"),
    IDLE_CHANNEL("dormancy");

    final String code;

    Waste(String code) {
        this.code = code;
    }
}
