/* No solver can reason through a good hash function, and a hash table does not rest on how it
 * works. So each hash, such as mix(k), becomes a new variable h: mix(k) % 8 == 3 is then h % 8
 * == 3. Any real solution is still one, with h = mix(k), so what is infeasible here is really
 * infeasible.
 *
 * Two things about a hash do matter, and come back as lemmas when a model breaks them. Equal keys
 * have equal hashes: k != j || h == g. And a key with few values has the hashes that these have:
 * k != 5 || h == mix(5). Both are true of the real function, so they lose no real solution either.
 */
#include "solver/path/hashes.h"

#include "support/tuning.h"

/* A part of a hash that nothing has mixed yet, of which only so many low bits are used. */
typedef struct {
    Term term;
    unsigned bits;
} Key;

typedef struct {
    Term term, variable;
    STACK(Key) keys;
    STACK(Term) lemmas; /* By earlier hash: that both are one function. 0 until it is needed. */
    bool is_in_use;
} Hash;

typedef struct {
    Term rewritten;
    uint32_t hash;                 /* 1 + its place in `all`, if the term is there. */
    uint32_t first_part, end_part; /* In `parts`. */
} TermEntry;

typedef struct {
    uint32_t hash;
    size_t depth;
    uint64_t key_mask;       /* The bits that count in each of its keys. */
    uint64_t value, key_sum; /* Under the model in hand. */
} Use;

struct Hashes {
    Terms *terms;
    STACK(Hash) all;
    STACK(TermEntry) by_term;
    STACK(uint32_t) parts; /* The hashes of each term that was rewritten. */
    STACK(Use) uses;
};

Hashes *hashes_new(Terms *terms) {
    Hashes *hashes = xcalloc(1, sizeof *hashes);
    hashes->terms = terms;
    return hashes;
}

void hashes_free(Hashes *hashes) {
    if (!hashes)
        return;
    FOR_EACH (hash, hashes->all) {
        STACK_FREE(hash->keys);
        STACK_FREE(hash->lemmas);
    }
    STACK_FREE(hashes->all);
    STACK_FREE(hashes->by_term);
    STACK_FREE(hashes->parts);
    STACK_FREE(hashes->uses);
    free(hashes);
}

static TermEntry *entry_of(Hashes *hashes, Term term) {
    while (hashes->by_term.count <= term)
        PUSH(hashes->by_term, (TermEntry){0});
    return &hashes->by_term.items[term];
}

static bool belongs_to_function(const TermNode *node) {
    if (node->traits & TRAIT_HASHES || node->mixing)
        return true;
    if (node->kind == TERM_BINARY)
        return node->op == OP_MUL || (node->op >= OP_AND && node->op <= OP_SHL);
    return node->kind != TERM_VARIABLE && node->kind != TERM_ITE;
}

static Term add_key(void *context, Term part) {
    Hashes *hashes = context;
    const TermNode *node = term_node(hashes->terms, part);
    bool is_piece = term_piece(hashes->terms, part) == part;
    if (!is_piece && belongs_to_function(node))
        return 0;
    Key key =
        is_piece ? (Key){node->a, (unsigned)node->value + node->width} : (Key){part, node->width};
    FOR_EACH (old, TOP(hashes->all).keys) {
        if (old->term == key.term) {
            old->bits = MAX(old->bits, key.bits);
            return part;
        }
    }
    PUSH(TOP(hashes->all).keys, key);
    return part;
}

/* The characters of a string and the members of a struct were made in order. */
static int compare_keys(const void *a, const void *b) {
    Term x = ((const Key *)a)->term, y = ((const Key *)b)->term;
    return (x > y) - (x < y);
}

static Term replace_hash(void *context, Term part) {
    Hashes *hashes = context;
    TermNode node = *term_node(hashes->terms, part);
    if (!node.is_hash)
        return node.traits & TRAIT_HASHES ? 0 : part;
    if (!entry_of(hashes, part)->hash) {
        Term variable =
            term_variable(hashes->terms, node.width, &(Range){node.least, node.most, 1}, 1);
        PUSH(hashes->all, (Hash){.term = part, .variable = variable});
        entry_of(hashes, part)->hash = (uint32_t)hashes->all.count;
        term_replace(hashes->terms, part, add_key, hashes);
        qsort(TOP(hashes->all).keys.items, TOP(hashes->all).keys.count, sizeof(Key), compare_keys);
    }
    PUSH(hashes->parts, entry_of(hashes, part)->hash - 1);
    return hashes->all.items[TOP(hashes->parts)].variable;
}

Term hashes_rewrite(Hashes *hashes, Term term) {
    if (!(term_node(hashes->terms, term)->traits & TRAIT_HASHES))
        return term;
    if (!entry_of(hashes, term)->rewritten) {
        uint32_t first = (uint32_t)hashes->parts.count;
        Term rewritten = term_replace(hashes->terms, term, replace_hash, hashes);
        TermEntry *entry = entry_of(hashes, term);
        *entry = (TermEntry){rewritten, entry->hash, first, (uint32_t)hashes->parts.count};
    }
    return entry_of(hashes, term)->rewritten;
}

Term hashes_assume(Hashes *hashes, Term term, size_t depth) {
    Term rewritten = hashes_rewrite(hashes, term);
    if (rewritten == term)
        return term;
    const TermEntry *entry = entry_of(hashes, term);
    for (uint32_t i = entry->first_part; i < entry->end_part; i++) {
        Hash *hash = &hashes->all.items[hashes->parts.items[i]];
        if (hash->is_in_use)
            continue;
        hash->is_in_use = true;
        PUSH(hashes->uses,
             (Use){.hash = hashes->parts.items[i], .depth = depth, .key_mask = UINT64_MAX});
        FOR_EACH (key, hash->keys)
            TOP(hashes->uses).key_mask &= width_mask(key->bits);
    }
    return rewritten;
}

void hashes_undo(Hashes *hashes, size_t depth) {
    while (hashes->uses.count && TOP(hashes->uses).depth >= depth)
        hashes->all.items[POP(hashes->uses).hash].is_in_use = false;
}

size_t hashes_count(const Hashes *hashes) {
    return hashes->uses.count;
}

/* An attempt to get one hash from another by putting its keys in place of the other's. */
typedef struct {
    Terms *terms;
    const Hash *general, *special;
    bool is_signed;
    bool keeps_seeds; /* The keys that both have stand for themselves, whenever they were made. */
} Instance;

static bool is_seed(const Instance *instance, const Hash *other, Term term) {
    bool is_shared = false;
    FOR_EACH (key, other->keys)
        is_shared |= key->term == term;
    return instance->keeps_seeds && is_shared;
}

/* Seeds apart, the keys of the two correspond in order. */
static Term counterpart(const Instance *instance, size_t index) {
    const Key *own = instance->general->keys.items, *other = instance->special->keys.items;
    if (is_seed(instance, instance->special, own[index].term))
        return own[index].term;
    size_t rank = 0;
    for (size_t i = 0; i < index; i++)
        rank += !is_seed(instance, instance->special, own[i].term);
    while (is_seed(instance, instance->general, other->term) || rank--)
        other++;
    return other->term;
}

static Term special_key(const Instance *instance, size_t index) {
    Terms *terms = instance->terms;
    Term key = counterpart(instance, index);
    unsigned width = term_node(terms, instance->general->keys.items[index].term)->width;
    return width < term_node(terms, key)->width
               ? term_extract(terms, key, 0, width)
               : term_extend(terms, key, width, instance->is_signed);
}

static Term replace_key(void *context, Term part) {
    const Instance *instance = context;
    for (size_t i = 0; i < instance->general->keys.count; i++)
        if (instance->general->keys.items[i].term == part)
            return special_key(instance, i);
    return 0;
}

/* "The key is not `other`, or else `rest`." */
static Term unless_key_differs(Terms *terms, Key key, Term other, Term rest) {
    Term own = term_extract(terms, key.term, 0, key.bits);
    Term is_same = term_binary(terms, OP_EQ, own, term_extract(terms, other, 0, key.bits));
    return term_binary(terms, OP_OR, term_not(terms, is_same), rest);
}

static Term congruence(Terms *terms, const Hash *a, const Hash *b) {
    for (int way = 0; way < 8 && a->keys.count == b->keys.count; way++) {
        Instance instance = {terms, way & 1 ? a : b, way & 1 ? b : a, way & 2, way & 4};
        if (term_replace(terms, instance.general->term, replace_key, &instance) !=
            instance.special->term)
            continue;
        Term lemma = term_binary(terms, OP_EQ, a->variable, b->variable);
        for (size_t i = 0; i < a->keys.count; i++)
            lemma = unless_key_differs(terms, instance.general->keys.items[i],
                                       special_key(&instance, i), lemma);
        return lemma;
    }
    return term_constant(terms, 1, true);
}

static Term congruence_of(Hashes *hashes, uint32_t a, uint32_t b) {
    Hash *later = &hashes->all.items[MAX(a, b)];
    uint32_t earlier = MIN(a, b);
    while (later->lemmas.count <= earlier)
        PUSH(later->lemmas, 0);
    if (!later->lemmas.items[earlier])
        later->lemmas.items[earlier] =
            congruence(hashes->terms, &hashes->all.items[earlier], later);
    return later->lemmas.items[earlier];
}

static bool has_few_keys(const Terms *terms, const Hash *hash, PathSolver *solver) {
    Wide count = 1;
    for (size_t i = 0; i < hash->keys.count && count <= tuning.few_values; i++) {
        Key key = hash->keys.items[i];
        Wide span = term_node(terms, key.term)->most - term_node(terms, key.term)->least;
        Wide assignments = count_assignments(solver, key.term, tuning.few_values);
        count *= MIN(MIN(assignments, span + 1), power_of_two(key.bits));
    }
    return count <= tuning.few_values;
}

static Term broken_value(Terms *terms, const Hash *hash, PathSolver *solver) {
    if (!has_few_keys(terms, hash, solver))
        return 0;
    uint64_t real = model_value(solver, hash->term);
    if (real == model_value(solver, hash->variable))
        return 0;
    Term lemma = term_binary(terms, OP_EQ, hash->variable,
                             term_constant(terms, term_node(terms, hash->term)->width, real));
    FOR_EACH (key, hash->keys) {
        uint64_t value = model_value(solver, key->term);
        lemma = unless_key_differs(
            terms, *key, term_constant(terms, term_node(terms, key->term)->width, value), lemma);
    }
    return lemma;
}

/* A glance that spares most pairs the evaluation of their lemma. */
static bool may_clash(const Use *a, const Use *b) {
    return !((a->key_sum ^ b->key_sum) & a->key_mask & b->key_mask) && a->value != b->value;
}

Term hashes_broken_lemma(Hashes *hashes, PathSolver *solver) {
    FOR_EACH (use, hashes->uses) {
        const Hash *hash = &hashes->all.items[use->hash];
        use->value = model_value(solver, hash->variable);
        use->key_sum = 0;
        FOR_EACH (key, hash->keys)
            use->key_sum += model_value(solver, key->term);
    }
    const Use *uses = hashes->uses.items;
    for (size_t i = hashes->uses.count; i-- > 0;) {
        Term lemma = broken_value(hashes->terms, &hashes->all.items[uses[i].hash], solver);
        if (lemma)
            return lemma;
        for (size_t j = 0; j < i; j++) {
            if (!may_clash(&uses[i], &uses[j]))
                continue;
            lemma = congruence_of(hashes, uses[i].hash, uses[j].hash);
            if (!model_value(solver, lemma))
                return lemma;
        }
    }
    return 0;
}
