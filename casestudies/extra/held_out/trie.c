/* A trie over two letters with no dead branches. The invariant is breadth first, and its queue
 * doubles as its seen array; a second pass over the queue tests the data. */
#include "../../containers/common.h"

#include <assert.h>

enum { LETTERS = 2, LONGEST_WORD = 4 };

struct trie_node {
    bool ends_word;
    struct trie_node *next[LETTERS];
};

struct trie {
    int words;
    struct trie_node *root;
};

static bool is_dead(const struct trie_node *node) {
    return !node->next[0] && !node->next[1] && !node->ends_word;
}

static void trie_add(struct trie *trie, const int word[], int length) {
    struct trie_node **link = &trie->root;
    for (int i = 0;; link = &(*link)->next[word[i++]]) {
        if (!*link)
            *link = new_zeroed(sizeof **link);
        if (i == length)
            break;
    }
    if (!(*link)->ends_word)
        trie->words++;
    (*link)->ends_word = true;
}

static void trie_remove(struct trie *trie, struct trie_node **link, const int word[], int length) {
    struct trie_node *node = *link;
    if (!node)
        return;
    if (length > 0) {
        trie_remove(trie, &node->next[word[0]], word + 1, length - 1);
    } else if (node->ends_word) {
        node->ends_word = false;
        trie->words--;
    }
    if (is_dead(node)) {
        free(node);
        *link = NULL;
    }
}

bool repOK(const struct trie *trie) {
    const struct trie_node *nodes[MAX_NODES];
    int count = 0;
    if (trie->root)
        nodes[count++] = trie->root;
    for (int i = 0; i < count; i++) {
        for (int letter = 0; letter < LETTERS; letter++) {
            const struct trie_node *next = nodes[i]->next[letter];
            if (!next)
                continue;
            for (int j = 0; j < count; j++)
                if (nodes[j] == next)
                    return false;
            nodes[count++] = next;
        }
    }
    int words = 0;
    for (int i = 0; i < count; i++) {
        if (is_dead(nodes[i]))
            return false;
        if (nodes[i]->ends_word)
            words++;
    }
    return trie->words == words;
}

static int choose_word(int word[LONGEST_WORD]) {
    int length = lh_choose(0, LONGEST_WORD);
    for (int i = 0; i < length; i++)
        word[i] = lh_choose(0, LETTERS - 1);
    return length;
}

void check_add(struct trie *trie) {
    int word[LONGEST_WORD];
    int length = choose_word(word);
    trie_add(trie, word, length);
    assert(repOK(trie));
}

void check_remove(struct trie *trie) {
    int word[LONGEST_WORD];
    int length = choose_word(word);
    trie_remove(trie, &trie->root, word, length);
    assert(repOK(trie));
}
