/* Template under the published invariant. */
#include "../classes/template.h"
#include "opaque_hash.h"

bool repOK(const struct wiki_template *wiki) {
    return wiki->in_order && list_is_ring(wiki->in_order) && wiki->by_name &&
           parameter_has_chains(wiki->by_name);
}

struct wiki_template *driver(void) {
    struct wiki_template *wiki = template_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--)
        template_add_parameter(wiki, lh_int("name"));
    return wiki;
}

void check_addParameter(struct wiki_template *wiki, int name) {
    template_add_parameter(wiki, name);
}

void check_getParameter(const struct wiki_template *wiki, int name) {
    int parameter;
    template_get_parameter(wiki, name, &parameter);
}
