#include "report/verdicts/coverage.h"

#include "analyses/check/checked_code.h"

static json_t *function_json(const CheckResult *result, const Function *function) {
    FunctionCoverage covered = function_coverage(result->program, function, result->coverage);
    json_t *reached = json_array(), *missed = json_array(), *branches = json_array();
    FOR_EACH (line, covered.lines)
        json_array_append_new(line->is_reached ? reached : missed, json_integer(line->line));
    FOR_EACH (branch, covered.branches)
        json_array_append_new(branches, json_pack("[iii]", (int)branch->location.line,
                                                  (int)branch->location.column, branch->ways));
    function_coverage_free(&covered);
    json_t *described = json_pack("{so}", "function", json_text(function->name));
    json_set_location(described, function->location);
    json_object_del(described, "column");
    json_object_update_new(described, json_pack("{so,so,so}", "reached", reached, "missed", missed,
                                                "branches", branches));
    return described;
}

json_t *coverage_json(const CheckResult *result) {
    json_t *coverage = json_array();
    if (!result->coverage)
        return coverage;
    bool *is_checked = find_checked_code(result);
    for (size_t i = 0; i < result->program->functions.count; i++)
        if (is_checked[i])
            json_array_append_new(coverage,
                                  function_json(result, &result->program->functions.items[i]));
    free(is_checked);
    return coverage;
}
