#pragma once

#include "report/formats/json.h"

#include <stdio.h>

/* Writes, as HTML, each source file that the document's failures, remarks or coverage speak of,
 * with those lines marked. */
void source_view_put(FILE *page, const json_t *document);
