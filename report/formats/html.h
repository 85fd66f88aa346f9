/* Self-contained HTML pages with one look. Escape text with text_put_markup (support/text.h).
 *
 * The style sheet knows: .verdict with .holds, .fails or .incomplete; .muted; section (a card);
 * .row (figures side by side); figure with a figcaption and an svg; table, with td.number; pre. */
#pragma once

#include <stdio.h>

void html_begin(FILE *page, const char *title);
void html_end(FILE *page);

/* Writes <tag>text</tag>, escaping the text. The tag may have attributes: "p class=\"muted\"". */
void html_element(FILE *page, const char *tag, const char *text);
