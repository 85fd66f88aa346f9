#include "cli/studies/configuration.c" // NOLINT(bugprone-suspicious-include): not in the library

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = xformat("%.*s", (int)size, (const char *)bytes);
    Configuration configuration;
    Error error = {0};
    configuration_parse("fuzz.jpf", text, &configuration, &error);
    arena_free(&configuration.arena);
    error_free(&error);
    free(text);
    return 0;
}
