/* Each method of Template preserves the full invariant. */
#include "../classes/template.h"

#include <assert.h>

static int name_hash(int name) {
    return name;
}

bool repOK(const struct wiki_template *wiki) {
    lh_set owned = {0};
    return wiki->in_order && list_is_valid(wiki->in_order, &owned) && wiki->by_name &&
           parameter_is_valid(wiki->by_name, &owned);
}

void check_addParameter(struct wiki_template *wiki, int name) {
    template_add_parameter(wiki, name);
    assert(repOK(wiki));
}

void check_getParameter(struct wiki_template *wiki, int name) {
    int parameter;
    template_get_parameter(wiki, name, &parameter);
    assert(repOK(wiki));
}
