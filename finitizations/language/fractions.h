/* The domain of a floating-point field that has a fraction in it. */
#pragma once

#include "finitizations/language/values.h"

/* Whether some alternative is a fraction, or a range that ends in one. */
bool has_fraction(const Node *domain);

bool check_fractions(const Document *document, const Node *domain, Error *error);

/* Gives the values as the bits that stand for them. Such a range has every float between its ends.
 */
bool evaluate_fractions(Evaluator *evaluator, const Node *domain, const Type *type, Values *bits);
