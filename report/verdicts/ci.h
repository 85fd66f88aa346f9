/* A check's document in the formats that CI services read. Each returns text to be freed. */
#pragma once

#include "report/formats/json.h"

/* A test case for each entry. One that fails has a <failure>, an incomplete one an <error>. */
char *junit_text(const json_t *document);

/* SARIF 2.1.0: a result for each failure, and a notification for each gap and note. */
char *sarif_text(const json_t *document);
