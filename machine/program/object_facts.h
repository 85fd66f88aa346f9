/* What a model can ask about the object that a pointer was computed from. Each is 0 if there is no
 * such object. BUILTIN_OBJECT_FACT takes an ObjectFact. */
#pragma once

typedef enum {
    FACT_START,
    FACT_SIZE,
    FACT_IS_READABLE,
    FACT_IS_WRITABLE,
    FACT_IS_BLOCK
} ObjectFact;
