/* DictionaryInfo under the published invariant. */
#include "../classes/dictionary_info.h"

bool repOK(const struct dictionary *dictionary) {
    if (!dictionary->by_tag || !dictionary->by_name)
        return false;
    lh_set tags = {0};
    lh_set names = {0};
    return tag_is_red_black(dictionary->by_tag, &tags) &&
           name_is_red_black(dictionary->by_name, &names);
}

struct dictionary *driver(void) {
    struct dictionary *dictionary = dictionary_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--) {
        int tag = lh_int("tag");
        dictionary_add_field(dictionary, tag, lh_int("name"));
    }
    return dictionary;
}

void check_addField(struct dictionary *dictionary, int tag, int name) {
    dictionary_add_field(dictionary, tag, name);
}

void check_getField(const struct dictionary *dictionary, int tag) {
    int name;
    dictionary_get_field(dictionary, tag, &name);
}
