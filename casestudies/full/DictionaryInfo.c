/* Each method of DictionaryInfo preserves the full invariant. */
#include "../classes/dictionary_info.h"

#include <assert.h>

bool repOK(const struct dictionary *dictionary) {
    lh_set owned = {0};
    return dictionary->by_tag && dictionary->by_name && tag_is_valid(dictionary->by_tag, &owned) &&
           name_is_valid(dictionary->by_name, &owned);
}

void check_addField(struct dictionary *dictionary, int tag, int name) {
    dictionary_add_field(dictionary, tag, name);
    assert(repOK(dictionary));
}

void check_getField(struct dictionary *dictionary, int tag) {
    int name;
    dictionary_get_field(dictionary, tag, &name);
    assert(repOK(dictionary));
}
