// Formatting for the log: the C library's if it is linked, and otherwise a small one.
#include "bot.h"
#include "bot_internal.h"

#ifdef __wasi__
#include <stdio.h>

// A bot never exits, so whatever printf held back would be lost.
__attribute__((constructor)) static void unbuffer_stdout(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}

size_t bot_vformat(char *buffer, size_t capacity, const char *format, va_list values) {
    int length = vsnprintf(buffer, capacity, format, values);
    if (length < 0 || capacity == 0) return 0;
    return (size_t)length < capacity ? (size_t)length : capacity - 1;
}
#else
enum {
    MAX_DECIMALS = 15,
    MAX_NUMBER = 48
};

typedef struct {
    char *at, *end;
} Output;

typedef struct {
    bool left, zeros, is_64_bit;
    int width, precision;
} Layout;

static void put(Output *output, char c) {
    if (output->at < output->end) *output->at++ = c;
}

static void put_padded(Output *output, const char *text, int length, Layout layout) {
    int padding = layout.width - length;
    if (layout.zeros && length > 0 && *text == '-') {
        put(output, *text++);
        length--;
    }
    for (; !layout.left && padding > 0; padding--) put(output, layout.zeros ? '0' : ' ');
    for (int i = 0; i < length; i++) put(output, text[i]);
    for (; padding > 0; padding--) put(output, ' ');
}

// Numbers are written backwards: these take the end of the space, and return the start.
static char *whole(char *at, uint64_t number, unsigned base, int least_digits) {
    do {
        *--at = "0123456789abcdef"[number % base];
        number /= base;
    } while (--least_digits > 0 || number > 0);
    return at;
}

static char *decimal(char *at, double number, int decimals) {
    if (!__builtin_isfinite(number)) return memcpy(at - 3, number > 0 ? "inf" : "nan", 3);
    unsigned exponent = 0;
    if (number >= 1e19) {
        for (; number >= 10; number /= 10) exponent++;
        at = memcpy(whole(at, exponent, 10, 2) - 2, "e+", 2);
    }
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++) scale *= 10;
    uint64_t units = (uint64_t)(decimals == 0 ? __builtin_rint(number) : number);
    uint64_t fraction = (uint64_t)__builtin_rint(fabs(number - (double)units) * (double)scale);
    if (decimals == 0) return whole(at, units, 10, 1);
    at = whole(at, fraction % scale, 10, decimals);
    *--at = '.';
    return whole(at, units + fraction / scale, 10, 1);
}

static int read_count(const char **format, va_list *values) {
    int count = 0;
    if (**format == '*') {
        ++*format;
        return va_arg(*values, int);
    }
    for (; **format >= '0' && **format <= '9'; ++*format) count = count * 10 + (**format - '0');
    return count;
}

static Layout read_layout(const char **format, va_list *values) {
    Layout layout = {.precision = -1};
    for (; **format == '-' || **format == '0'; ++*format) {
        *(**format == '-' ? &layout.left : &layout.zeros) = true;
    }
    layout.width = read_count(format, values);
    if (**format == '.') {
        ++*format;
        layout.precision = read_count(format, values);
    }
    layout.is_64_bit = (*format)[0] == 'l' && (*format)[1] == 'l';
    while (**format == 'l' || **format == 'z' || **format == 'h') ++*format;
    return layout;
}

// Returns false for a conversion that it does not know.
static bool put_value(Output *output, char conversion, Layout layout, va_list *values) {
    char space[MAX_NUMBER], *end = space + MAX_NUMBER, *start = end;
    int digits = layout.precision < MAX_DECIMALS ? layout.precision : MAX_DECIMALS;
    if (conversion == 's') {
        const char *text = va_arg(*values, const char *);
        int length = 0;
        if (!text) text = "(null)";
        while (length != layout.precision && text[length]) length++;
        put_padded(output, text, length, layout);
        return true;
    } else if (conversion == 'd' || conversion == 'i') {
        int64_t number = layout.is_64_bit ? va_arg(*values, int64_t) : va_arg(*values, int);
        start = whole(end, number < 0 ? -(uint64_t)number : (uint64_t)number, 10, digits);
        if (number < 0) *--start = '-';
    } else if (conversion == 'u' || conversion == 'x') {
        uint64_t number = layout.is_64_bit ? va_arg(*values, uint64_t) : va_arg(*values, unsigned);
        start = whole(end, number, conversion == 'x' ? 16 : 10, digits);
    } else if (conversion == 'f' || conversion == 'g') {
        double number = va_arg(*values, double);
        start = decimal(end, fabs(number), digits < 0 ? 6 : digits);
        if (number < 0) *--start = '-';
    } else if (conversion == 'c' || conversion == '%') {
        *--start = conversion == 'c' ? (char)va_arg(*values, int) : '%';
    } else {
        return false;
    }
    put_padded(output, start, (int)(end - start), layout);
    return true;
}

size_t bot_vformat(char *buffer, size_t capacity, const char *format, va_list given) {
    if (capacity == 0) return 0;
    Output output = {buffer, buffer + capacity - 1};
    va_list values;
    va_copy(values, given);
    // After an unknown conversion the values are out of step, so the rest stays as written.
    bool in_step = true;
    while (*format) {
        if (*format == '%' && in_step) {
            const char *conversion = format + 1;
            Layout layout = read_layout(&conversion, &values);
            in_step = put_value(&output, *conversion, layout, &values);
            if (in_step) format = conversion + 1;
        } else {
            put(&output, *format++);
        }
    }
    va_end(values);
    *output.at = '\0';
    return (size_t)(output.at - buffer);
}
#endif
