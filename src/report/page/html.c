/* Writing a page that needs no other file and runs no script. */
#include "report/page/html.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    "body{font:16px/1.5 system-ui,sans-serif;color:#20262e;background:#fff;max-width:1080px;"
    "margin:0 auto;padding:32px 20px 64px;overflow-wrap:break-word;"
    "print-color-adjust:exact;-webkit-print-color-adjust:exact}\n"
    "h1{font-size:34px;line-height:1.2;margin:0}\n"
    "h2{font-size:22px;margin:44px 0 12px;padding-top:16px;border-top:1px solid #d5d8dc}\n"
    "h2.first{margin-top:4px;padding:0;border:0;font-weight:400}\n"
    "h3{font-size:16px;margin:28px 0 4px}\n"
    "img{width:100%;box-sizing:border-box;border:1px solid #d5d8dc;border-radius:6px}\n"
    "h1,h2,h3{break-after:avoid}p{margin:10px 0;max-width:52em}\n"
    ".lead{font-size:19px;line-height:1.4}\n"
    ".note{color:#5b6570;margin:6px 0;font-size:14px}\n"
    ".warning{background:#fff8dc;border-left:4px solid #e69f00;padding:8px 12px;"
    "margin:12px 0;break-inside:avoid;max-width:none}.warning p{margin:4px 0;max-width:none}\n"
    ".tiles{display:flex;flex-wrap:wrap;gap:12px;margin:20px 0}\n"
    ".tiles div{flex:1 1 110px;background:#f4f5f7;border-radius:6px;padding:12px 16px;"
    "font-size:14px;color:#56606c;break-inside:avoid}\n"
    ".tiles b{display:block;white-space:nowrap;font-size:22px;color:#20262e}\n"
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(420px,100%),1fr));"
    "gap:24px 36px;margin:20px 0}\n"
    "figure{margin:0;break-inside:avoid}body>figure{margin:28px 0}figcaption{font-weight:600}\n"
    "figure span{margin-right:14px;font-size:13px;display:inline-block}\n"
    "figure i{display:inline-block;width:11px;height:11px;margin-right:5px;border-radius:2px;"
    "outline:1px solid #0003}\n"
    "svg{width:100%;display:block;font-size:13px}svg text{fill:#56606c}\n"
    "table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums;"
    "margin:24px 0 8px;break-inside:avoid}\n"
    "caption{text-align:left;font-size:16px;font-weight:600;padding:0 0 4px}\n"
    "th,td{text-align:right;padding:5px 8px;border-bottom:1px solid #e6e8eb}\n"
    "th{vertical-align:bottom;font-weight:400;color:#56606c}\n"
    "tr{break-inside:avoid}td,.amount{white-space:nowrap}td:first-child{white-space:normal}\n"
    "th:first-child,td:first-child{text-align:left;min-width:11em}\n"
    "td.words{white-space:normal;overflow-wrap:anywhere}\n"
    ".over{background:#fde3e1}.assumed{background:#fff8dc}\n"
    "@media screen and (max-width:700px){body{padding:20px 14px 40px}h1{font-size:27px}"
    ".lead{font-size:17px}svg{font-size:15px}\n"
    "table,tbody,caption,td{display:block}thead{display:none}\n"
    "tr{display:flex;flex-wrap:wrap;gap:2px 16px;padding:8px;border-bottom:1px solid #d5d8dc}\n"
    "td{text-align:left;padding:0;border:0}td:empty{display:none}"
    "td:first-child{width:100%;font-weight:600}\n"
    "td[data-head]::before{content:attr(data-head);display:block;font-size:12px;color:#56606c;"
    "white-space:normal}}\n"
    "@page{margin:15mm}\n"
    "@media "
    "print{body{padding:0;font-size:13px}h1{font-size:26px}h2{font-size:18px;margin-top:24px}"
    ".lead{font-size:15px}.note,table{font-size:11.5px}caption{font-size:13px}th,td{padding:3px "
    "6px}"
    ".charts{grid-template-columns:1fr 1fr}svg{font-size:15px}a{color:inherit}}\n</style>\n";

burgh_status burgh_page_open(const char *path, const char *title, burgh_output **page,
                             burgh_error *error) {
    BURGH_TRY(burgh_output_open(path, page, error));
    burgh_output_text(*page, head);
    burgh_page_element(*page, "title", title);
    burgh_page_element(*page, "h1", title);
    return BURGH_OK;
}

burgh_status burgh_page_finish(burgh_output *page, burgh_status status, burgh_error *error) {
    burgh_output_text(page, "</html>\n");
    return burgh_output_finish(page, status, error);
}

static void write_text(burgh_output *page, const char *text, const char *end) {
    for (size_t size; text < end; text += BURGH_MAX(size, 1)) {
        size = *text == '\n' || *text == '\t' ? 1 : burgh_printable_size(text);
        if (size == 0) {
            burgh_output_text(page, BURGH_REPLACEMENT_CHARACTER);
        } else if (strchr("<>&\"'", *text) != NULL) {
            burgh_output_print(page, "&#%d;", *text);
        } else {
            burgh_output_write(page, text, size);
        }
    }
}

void burgh_page_text(burgh_output *page, const char *text) {
    write_text(page, text, text + strlen(text));
}

/* Firefox would break a line at the unit's slash. */
static void write_prose(burgh_output *page, const char *text) {
    static const char unit[] = BURGH_NO_BREAK BURGH_AIR_UNIT;
    for (const char *found; (found = strstr(text, unit)) != NULL; text = found + strlen(unit)) {
        const char *figure = found;
        while (figure > text && strchr("0123456789.,", figure[-1]) != NULL) {
            figure--;
        }
        write_text(page, text, figure);
        burgh_output_text(page, "<span class=\"amount\">");
        write_text(page, figure, found + strlen(unit));
        burgh_output_text(page, "</span>");
    }
    burgh_page_text(page, text);
}

void burgh_page_element(burgh_output *page, const char *tag, const char *text) {
    burgh_output_print(page, "<%s>", tag);
    bool is_prose = tag[0] == 'p' || strncmp(tag, "li", 2) == 0 || strcmp(tag, "figcaption") == 0;
    (is_prose ? write_prose : burgh_page_text)(page, text);
    burgh_output_print(page, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

void burgh_page_print(burgh_output *page, const char *tag, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    burgh_page_element(page, tag, text);
}

void burgh_page_tile(burgh_output *page, const char *figure, const char *label) {
    burgh_output_text(page, "<div>");
    burgh_page_element(page, "b", figure);
    write_prose(page, label);
    burgh_output_text(page, "</div>\n");
}

void burgh_page_table_open(const burgh_page_table *table, const char *caption) {
    burgh_output_text(table->page, "<table>");
    if (caption != NULL) {
        burgh_page_element(table->page, "caption", caption);
    }
    burgh_output_text(table->page, "<thead><tr>");
    for (uint32_t index = 0; index < table->count; index++) {
        if (table->heads[index] != NULL) {
            burgh_page_element(table->page, "th", table->heads[index]);
        }
    }
    burgh_output_text(table->page, "</tr></thead>\n");
}

/* A user's name or path may be wider than the page, with no space in it. */
static bool has_long_word(const char *text) {
    enum { LONGEST_WORD = 28 };
    size_t length = 0;
    for (; *text != '\0' && length <= LONGEST_WORD; text++) {
        length = *text == ' ' ? 0 : length + 1;
    }
    return length > LONGEST_WORD;
}

void burgh_page_table_row(const burgh_page_table *table, const burgh_phrase *cells,
                          const char *kind) {
    burgh_output *page = table->page;
    burgh_output_print(page, "<tr%s%s>", kind != NULL ? " class=" : "", kind != NULL ? kind : "");
    for (uint32_t index = 0; index < table->count; index++) {
        if (table->heads[index] == NULL) {
            continue;
        }
        burgh_output_text(page, has_long_word(cells[index].text) ? "<td class=words" : "<td");
        if (index > 0) {
            burgh_output_text(page, " data-head=\"");
            burgh_page_text(page, table->heads[index]);
            burgh_output_text(page, "\"");
        }
        burgh_output_text(page, ">");
        burgh_page_text(page, cells[index].text);
        burgh_output_text(page, "</td>");
    }
    burgh_output_text(page, "</tr>\n");
}

void burgh_page_table_close(const burgh_page_table *table) {
    burgh_output_text(table->page, "</table>\n");
}

static void write_base64(burgh_output *page, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = BURGH_MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t index = 0; index < count; index++) {
            bits |= (uint32_t)bytes[at + index] << (16 - 8 * index);
        }
        char group[4] = {'=', '=', '=', '='};
        for (size_t index = 0; index <= count; index++) {
            group[index] = digits[bits >> (18 - 6 * index) & 63];
        }
        burgh_output_write(page, group, sizeof group);
    }
}

/* On a phone, the picture's own legend is too small to read. */
static void write_bands(burgh_output *page, const burgh_bands *bands) {
    for (uint32_t band = 0; band < bands->count; band++) {
        bool is_last = band + 1 == bands->count;
        burgh_phrase low = burgh_figure(bands->limits[band - (band > 0)]);
        burgh_phrase high = burgh_figure(bands->limits[band - is_last]);
        burgh_phrase words = band == 0 ? burgh_say("under %s", high.text)
                             : is_last ? burgh_say("over %s " BURGH_AIR_UNIT "%s", low.text,
                                                   bands->ends_at_limit ? ", the limit" : "")
                                       : burgh_say("%s to %s", low.text, high.text);
        burgh_page_key(page, burgh_band_colour(bands, band), words.text);
    }
}

void burgh_page_key(burgh_output *page, uint32_t colour, const char *name) {
    burgh_output_print(page, "<span><i style=\"background:#%06x\"></i>", colour);
    burgh_page_text(page, name);
    burgh_output_text(page, "</span>");
}

void burgh_page_map(burgh_output *page, const burgh_drawn_map *map, const char *description) {
    burgh_output_text(page, "<figure><img alt=\"");
    burgh_page_text(page, description);
    burgh_output_text(page, "\" src=\"data:image/png;base64,");
    write_base64(page, map->png.items, map->png.count);
    burgh_output_text(page, "\">\n");
    write_bands(page, &map->bands);
    burgh_output_text(page, "</figure>\n");
}
