/* Numbers to and from text. This is C++ for <charconv>, which rounds correctly and has no locale.
 */
extern "C" {
#include "formats/file/number.h"
}

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string_view>

namespace {

size_t scan_unsigned(std::string_view text, double &value) {
    /* from_chars would also take a second sign, "inf" and "nan". */
    if (text.empty() || (text[0] != '.' && (text[0] < '0' || text[0] > '9'))) {
        return 0;
    }
    const char *start = text.data(), *end = start + text.size();
    auto result = std::from_chars(start, end, value);
    if (result.ec == std::errc::result_out_of_range) {
        /* Too small is zero, but too big is no number, and only a wider type tells them apart. */
        long double wide = 0;
        result = std::from_chars(start, end, wide);
        value = 0;
        result.ec = wide < 1 ? result.ec : std::errc::result_out_of_range;
    }
    return result.ec == std::errc() ? static_cast<size_t>(result.ptr - start) : 0;
}

template <typename... Arguments> char *print(char *text, Arguments... arguments) {
    auto result = std::to_chars(text, text + BURGH_NUMBER_SIZE - 1, arguments...);
    assert(result.ec == std::errc());
    *result.ptr = '\0';
    return text;
}

} // namespace

size_t burgh_number_scan(const char *text, size_t length, char decimal, double *number) {
    assert(decimal == '.' || decimal == ',');
    std::string_view rest(text, length);
    size_t sign = rest.substr(0, 3) == "−" ? 3 : length > 0 && (text[0] == '-' || text[0] == '+');
    rest.remove_prefix(sign);
    char with_point[400];
    if (decimal == ',') {
        rest = rest.substr(0, sizeof with_point);
        rest = rest.substr(0, rest.find('.'));
        std::replace_copy(rest.begin(), rest.end(), with_point, ',', '.');
        rest = {with_point, rest.size()};
    }
    double value = 0;
    size_t taken = scan_unsigned(rest, value);
    if (taken == 0 || (decimal == ',' && taken == sizeof with_point)) {
        return 0;
    }
    *number = sign > 0 && text[0] != '+' ? -value : value;
    return sign + taken;
}

bool burgh_number_parse(const char *text, double *number) {
    text += strspn(text, " \t");
    double value = 0;
    size_t taken = burgh_number_scan(text, strlen(text), '.', &value);
    if (taken == 0 || text[taken + strspn(text + taken, " \t")] != '\0') {
        return false;
    }
    *number = value;
    return true;
}

char *burgh_number_format_digits(char text[BURGH_NUMBER_SIZE], double number, int digits) {
    return std::fabs(number) < 1e15 && number == std::floor(number)
               ? print(text, static_cast<int64_t>(number))
               : print(text, number, std::chars_format::general, std::min(digits, 17));
}

char *burgh_number_format(char text[BURGH_NUMBER_SIZE], double number) {
    bool is_plain = number == 0 || (std::fabs(number) >= 1e-4 && std::fabs(number) < 1e17);
    return print(text, number + 0.0,
                 is_plain ? std::chars_format::fixed : std::chars_format::scientific);
}

char *burgh_number_format_fixed(char text[BURGH_NUMBER_SIZE], double number, int decimals) {
    if (!(std::fabs(number) < 1e15)) {
        return burgh_number_format(text, number);
    }
    print(text, number, std::chars_format::fixed, std::min(decimals, 15));
    if (text[0] == '-' && text[strspn(text, "-0.")] == '\0') {
        memmove(text, text + 1, strlen(text));
    }
    return text;
}
