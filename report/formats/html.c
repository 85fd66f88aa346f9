#include "report/formats/html.h"

#include "support/text.h"

#include <string.h>

static const char style[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1e293b;background:#f8fafc;margin:0}\n"
    "main{max-width:1150px;margin:0 auto;padding:16px 24px 48px}\n"
    "h1{font-size:24px;margin:0}h1+p{margin:0}h2{font-size:18px;margin:8px "
    "0}h3{font-size:15px;margin:16px 0 4px}\n"
    "section{background:#fff;border:1px solid #e2e8f0;border-radius:8px;padding:12px 20px;"
    "margin:16px 0;overflow-x:auto}\n"
    "pre,code,.source{font:13px/1.45 ui-monospace,monospace}\n"
    "pre{background:#f1f5f9;padding:8px 12px;border-radius:6px;overflow-x:auto;margin:4px 0}\n"
    "a{color:#1d4ed8}ul,ol{margin:4px 0}.muted,figcaption{color:#64748b}\n"
    ".verdict{color:#fff;border-radius:6px;padding:2px 10px}\n"
    ".holds{background:#15803d}.fails{background:#b91c1c}.incomplete{background:#b45309}\n"
    ".row{display:flex;flex-wrap:wrap;gap:8px 32px}\n"
    "figure{margin:8px 0;max-width:100%}svg{max-width:100%;height:auto}\n"
    "table{border-collapse:collapse}th,td{text-align:left;padding:4px 12px}\n"
    "th{border-bottom:1px solid #cbd5e1}.number{text-align:right}\n"
    "summary{cursor:pointer;font-weight:600}\n"
    ".source{width:100%;margin-top:8px}.source td{padding:0 8px;white-space:pre;tab-size:4}\n"
    ".source td:first-child{text-align:right;color:#94a3b8;width:1%;user-select:none}\n"
    ".reached{background:#f0fdf4}.missed{background:#fed7aa}.one-way{background:#fef9c3}\n"
    ".caller{background:#fee2e2}.fault{background:#fca5a5}\n"
    ".why{border-left:4px solid #dc2626;padding:0 12px;margin:12px 0}.why p{margin:0}\n"
    ".why h3,.why h3 code{font-size:17px;margin:0}.why td{padding:2px 8px}\n"
    ".value{font-family:ui-monospace,monospace}.marked{background:#fecaca}\n"
    ".hint{background:#fef9c3;padding:8px 12px;border-radius:6px;margin:8px 0 4px}\n"
    ".cause-first figure:last-child{order:-1}\n"
    ".source .note td{color:#991b1b;font-weight:600;white-space:normal}\n";

void html_begin(FILE *page, const char *title) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          page);
    html_element(page, "title", title);
    fprintf(page, "<style>\n%s</style>\n</head>\n<body>\n<main>\n", style);
}

void html_end(FILE *page) {
    fputs("</main>\n</body>\n</html>\n", page);
}

void html_element(FILE *page, const char *tag, const char *text) {
    fprintf(page, "<%s>", tag);
    text_put_markup(page, text);
    fprintf(page, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}
