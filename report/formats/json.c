#include "report/formats/json.h"

json_t *json_set_location(json_t *object, Location location) {
    if (location.file) {
        json_object_set_new(object, "file", json_path(location.file->path));
        json_object_set_new(object, "line", json_integer(location.line));
        json_object_set_new(object, "column", json_integer(location.column));
    }
    return object;
}
