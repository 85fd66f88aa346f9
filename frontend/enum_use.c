#include "frontend/translation.h"

void enums_classify(Translation *translation) {
    FOR_EACH (type, translation->program->types)
        ((Type *)*type)->has_arithmetic = false;
}
