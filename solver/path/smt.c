#include "solver/path/smt.h"

#include "support/stop.h"

#include <pthread.h>
#include <time.h>
#include <z3.h>

enum { POLL_NANOSECONDS = 10 * 1000 * 1000, NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000 };

/* Z3 frees nothing of a context that counts no references, so it is renewed now and then. */
enum { QUERIES_PER_CONTEXT = 20000 };

struct Smt {
    Terms *terms;
    Z3_context context;
    Z3_solver solver;
    STACK(Z3_ast) by_term;
    STACK(Term) pending;
    LiteralList asserted;        /* One scope each. */
    STACK(size_t) bounded_since; /* By variable: the scope that holds its domain, or 0. */
    STACK(Term) bounded;         /* Those variables, oldest first. */
    size_t queries;

    pthread_mutex_t lock;
    pthread_cond_t finished;
    bool is_checking;
};

static void on_z3_error(Z3_context context, Z3_error_code code) {
    (void)context;
    if (code == Z3_MEMOUT_FAIL)
        out_of_memory();
}

static void open_context(Smt *smt) {
    Z3_config config = Z3_mk_config();
    Z3_context context = smt->context = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(context, on_z3_error);
    smt->solver = Z3_mk_solver_for_logic(context, Z3_mk_string_symbol(context, "QF_BV"));
    Z3_solver_inc_ref(context, smt->solver);
    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, "ctrl_c"), false);
    Z3_solver_set_params(context, smt->solver, params);
    Z3_params_dec_ref(context, params);
}

static void close_context(Smt *smt) {
    if (!smt->context)
        return;
    Z3_solver_dec_ref(smt->context, smt->solver);
    Z3_del_context(smt->context);
    smt->context = NULL;
    smt->by_term.count = smt->asserted.count = smt->bounded_since.count = smt->bounded.count = 0;
    smt->queries = 0;
}

Smt *smt_new(Terms *terms) {
    Smt *smt = xcalloc(1, sizeof *smt);
    smt->terms = terms;
    pthread_mutex_init(&smt->lock, NULL);
    pthread_cond_init(&smt->finished, NULL);
    return smt;
}

void smt_free(Smt *smt) {
    close_context(smt);
    STACK_FREE(smt->by_term);
    STACK_FREE(smt->pending);
    STACK_FREE(smt->asserted);
    STACK_FREE(smt->bounded_since);
    STACK_FREE(smt->bounded);
    pthread_mutex_destroy(&smt->lock);
    pthread_cond_destroy(&smt->finished);
    free(smt);
}

static Z3_ast number(Z3_context context, unsigned width, uint64_t value) {
    return Z3_mk_unsigned_int64(context, value, Z3_mk_bv_sort(context, width));
}

static Z3_ast as_bit(Z3_context context, Z3_ast truth) {
    return Z3_mk_ite(context, truth, number(context, 1, 1), number(context, 1, 0));
}

typedef Z3_ast Z3Operator(Z3_context context, Z3_ast a, Z3_ast b);

static Z3Operator *const z3_operators[OPERATOR_COUNT] = {[OP_ADD] = Z3_mk_bvadd,
                                                         [OP_SUB] = Z3_mk_bvsub,
                                                         [OP_MUL] = Z3_mk_bvmul,
                                                         [OP_UDIV] = Z3_mk_bvudiv,
                                                         [OP_SDIV] = Z3_mk_bvsdiv,
                                                         [OP_UREM] = Z3_mk_bvurem,
                                                         [OP_SREM] = Z3_mk_bvsrem,
                                                         [OP_AND] = Z3_mk_bvand,
                                                         [OP_OR] = Z3_mk_bvor,
                                                         [OP_XOR] = Z3_mk_bvxor,
                                                         [OP_SHL] = Z3_mk_bvshl,
                                                         [OP_LSHR] = Z3_mk_bvlshr,
                                                         [OP_ASHR] = Z3_mk_bvashr,
                                                         [OP_EQ] = Z3_mk_eq,
                                                         [OP_ULT] = Z3_mk_bvult,
                                                         [OP_SLT] = Z3_mk_bvslt,
                                                         [OP_ADD_OVERFLOWS] = Z3_mk_bvadd,
                                                         [OP_SUB_OVERFLOWS] = Z3_mk_bvsub,
                                                         [OP_MUL_OVERFLOWS] = Z3_mk_bvmul};

static Z3_ast translate_binary(Z3_context context, Operator op, unsigned width, Z3_ast a,
                               Z3_ast b) {
    Z3_ast result = z3_operators[op](context, a, b);
    if (!operator_is_test(op))
        return result;
    if (op < OP_ADD_OVERFLOWS)
        return as_bit(context, result);
    unsigned extra = op == OP_MUL_OVERFLOWS ? width : 1;
    Z3_ast exact = z3_operators[op](context, Z3_mk_sign_ext(context, extra, a),
                                    Z3_mk_sign_ext(context, extra, b));
    return as_bit(context, Z3_mk_not(context, Z3_mk_eq(context, exact,
                                                       Z3_mk_sign_ext(context, extra, result))));
}

/* Bits that the domain keeps at zero are left out, which spares Z3 proving it again and again. */
static Z3_ast translate_variable(Z3_context context, const TermNode *node) {
    unsigned used = 64 - (unsigned)__builtin_clzll(node->most | 1);
    Z3_ast bits = Z3_mk_const(context, Z3_mk_int_symbol(context, (int)node->value),
                              Z3_mk_bv_sort(context, used));
    return Z3_mk_zero_ext(context, node->width - used, bits);
}

static Z3_ast translate_node(const Smt *smt, const TermNode *node) {
    Z3_context context = smt->context;
    Z3_ast a = smt->by_term.items[node->a], b = smt->by_term.items[node->b];
    unsigned operand_width = term_node(smt->terms, node->a)->width;
    switch (node->kind) {
    case TERM_CONSTANT:
        return number(context, node->width, node->value);
    case TERM_VARIABLE:
        return translate_variable(context, node);
    case TERM_BINARY:
        return translate_binary(context, node->op, operand_width, a, b);
    case TERM_NOT:
        return Z3_mk_bvnot(context, a);
    case TERM_ZEXT:
        return Z3_mk_zero_ext(context, node->width - operand_width, a);
    case TERM_SEXT:
        return Z3_mk_sign_ext(context, node->width - operand_width, a);
    case TERM_EXTRACT:
        return Z3_mk_extract(context, (unsigned)node->value + node->width - 1,
                             (unsigned)node->value, a);
    case TERM_CONCAT:
        return Z3_mk_concat(context, a, b);
    default:
        return Z3_mk_ite(context, Z3_mk_eq(context, a, number(context, 1, 1)), b,
                         smt->by_term.items[node->c]);
    }
}

static Z3_ast translate(Smt *smt, Term root) {
    while (smt->by_term.count <= root)
        PUSH(smt->by_term, NULL);
    Z3_ast *done = smt->by_term.items;
    if (!done[root])
        PUSH(smt->pending, root);
    while (smt->pending.count) {
        const TermNode *node = term_node(smt->terms, TOP(smt->pending));
        Term missing = node->a && !done[node->a]   ? node->a
                       : node->b && !done[node->b] ? node->b
                       : node->c && !done[node->c] ? node->c
                                                   : 0;
        if (missing)
            PUSH(smt->pending, missing);
        else
            done[POP(smt->pending)] = translate_node(smt, node);
    }
    return done[root];
}

static Z3_ast translate_literal(Smt *smt, Literal literal) {
    Z3_context context = smt->context;
    unsigned width = term_node(smt->terms, literal.term)->width;
    Z3_ast value = translate(smt, literal.term), low = number(context, width, literal.allowed.low);
    if (literal.allowed.span == 0)
        return Z3_mk_eq(context, value, low);
    return Z3_mk_bvule(context, Z3_mk_bvsub(context, value, low),
                       number(context, width, literal.allowed.span));
}

static Z3_ast translate_range(Smt *smt, Term variable, Range range) {
    Z3_context context = smt->context;
    Z3_ast inside =
        translate_literal(smt, (Literal){variable, {range.low, range.high - range.low}});
    if (range.step == 1)
        return inside;
    unsigned width = term_node(smt->terms, variable)->width;
    Z3_ast rest =
        Z3_mk_bvurem(context, translate(smt, variable), number(context, width, range.step));
    Z3_ast in_step = Z3_mk_eq(context, rest, number(context, width, range.low % range.step));
    return Z3_mk_and(context, 2, (Z3_ast[]){inside, in_step});
}

static void assert_domain(void *context, Term term) {
    Smt *smt = context;
    size_t index = term_node(smt->terms, term)->value;
    while (smt->bounded_since.count <= index)
        PUSH(smt->bounded_since, 0);
    if (smt->bounded_since.items[index])
        return;
    smt->bounded_since.items[index] = smt->asserted.count;
    PUSH(smt->bounded, term);
    const TermVariable *variable = &smt->terms->variables.items[index];
    Z3_ast *ranges = (Z3_ast *)xcalloc(variable->range_count, sizeof(Z3_ast));
    for (size_t i = 0; i < variable->range_count; i++)
        ranges[i] = translate_range(smt, term, variable->ranges[i]);
    Z3_solver_assert(smt->context, smt->solver,
                     Z3_mk_or(smt->context, (unsigned)variable->range_count, ranges));
    free((void *)ranges);
}

static bool same_literal(Literal a, Literal b) {
    return a.term == b.term && a.allowed.low == b.allowed.low && a.allowed.span == b.allowed.span;
}

static void assert_exactly(Smt *smt, const LiteralList *literals) {
    size_t shared = 0;
    while (shared < smt->asserted.count && shared < literals->count &&
           same_literal(smt->asserted.items[shared], literals->items[shared]))
        shared++;
    Z3_solver_pop(smt->context, smt->solver, (unsigned)(smt->asserted.count - shared));
    smt->asserted.count = shared;
    for (; smt->bounded.count; smt->bounded.count--) {
        size_t *since = &smt->bounded_since.items[term_node(smt->terms, TOP(smt->bounded))->value];
        if (*since <= shared)
            break;
        *since = 0;
    }
    for (size_t i = shared; i < literals->count; i++) {
        Z3_solver_push(smt->context, smt->solver);
        PUSH(smt->asserted, literals->items[i]);
        term_visit_variables(smt->terms, literals->items[i].term, assert_domain, smt);
        Z3_solver_assert(smt->context, smt->solver, translate_literal(smt, literals->items[i]));
    }
}

static void *interrupt_when_stopped(void *context) {
    Smt *smt = context;
    pthread_mutex_lock(&smt->lock);
    while (smt->is_checking) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += POLL_NANOSECONDS;
        until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
        until.tv_nsec %= NANOSECONDS_PER_SECOND;
        pthread_cond_timedwait(&smt->finished, &smt->lock, &until);
        if (smt->is_checking && stop_reason)
            Z3_interrupt(smt->context);
    }
    pthread_mutex_unlock(&smt->lock);
    return NULL;
}

/* The watcher lives for one query, so that the process may fork between queries. */
static Z3_lbool check_watched(Smt *smt) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_t watcher;
    smt->is_checking = true;
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&watcher, NULL, interrupt_when_stopped, smt);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure)
        return Z3_L_UNDEF;
    Z3_lbool result = Z3_solver_check(smt->context, smt->solver);
    pthread_mutex_lock(&smt->lock);
    smt->is_checking = false;
    pthread_cond_signal(&smt->finished);
    pthread_mutex_unlock(&smt->lock);
    pthread_join(watcher, NULL);
    return result;
}

static bool read_model(Smt *smt, const Term variables[], size_t count, uint64_t values[]) {
    Z3_context context = smt->context;
    Z3_model model = Z3_solver_get_model(context, smt->solver);
    if (!model)
        return false;
    Z3_model_inc_ref(context, model);
    bool is_read = true;
    for (size_t i = 0; is_read && i < count; i++) {
        Z3_ast value;
        is_read = Z3_model_eval(context, model, translate(smt, variables[i]), true, &value) &&
                  Z3_get_numeral_uint64(context, value, &values[i]);
    }
    Z3_model_dec_ref(context, model);
    return is_read;
}

Answer smt_check(Smt *smt, const LiteralList *literals, const Term variables[],
                 size_t variable_count, uint64_t values[]) {
    if (stop_reason)
        return ANSWER_UNKNOWN;
    if (smt->queries >= QUERIES_PER_CONTEXT)
        close_context(smt);
    if (!smt->context)
        open_context(smt);
    smt->queries++;
    assert_exactly(smt, literals);
    Z3_lbool result = check_watched(smt);
    Answer answer = result == Z3_L_FALSE ? ANSWER_NO
                    : result == Z3_L_TRUE && read_model(smt, variables, variable_count, values)
                        ? ANSWER_YES
                        : ANSWER_UNKNOWN;
    /* An interrupted context may refuse further work. */
    if (answer == ANSWER_UNKNOWN || stop_reason)
        smt->queries = QUERIES_PER_CONTEXT;
    return answer;
}
