/* The JSON documents that all reports are made from. */
#pragma once

#include "machine/program/program.h"
#include "support/json.h"

/* Sets "file", "line" and "column", or nothing if the place is unknown. Returns the object. */
json_t *json_set_location(json_t *object, Location location);
