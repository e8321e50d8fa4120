#include "bot.h"

#include "bot_internal.h"

size_t bot_format(char *buffer, size_t capacity, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = bot_vformat(buffer, capacity, format, values);
    va_end(values);
    return length;
}

void bot_log(const char *format, ...) {
    char line[BOT_MAX_TEXT];
    va_list values;
    va_start(values, format);
    size_t length = bot_vformat(line, sizeof line, format, values);
    va_end(values);
    // The habit of ending with "\n" should not leave blank lines.
    if (length > 0 && line[length - 1] == '\n') length--;
    bot_log_bytes(line, length);
}

void bot_panic_at(const char *file, int line, const char *format, ...) {
    char text[BOT_MAX_TEXT];
    size_t length = bot_format(text, sizeof text, "panicked at %s:%d: ", file, line);
    va_list values;
    va_start(values, format);
    length += bot_vformat(text + length, sizeof text - length, format, values);
    va_end(values);
    bot_panic_bytes(text, length);
}

int bot_random_between(int low, int high) {
    if (low > high) BOT_PANIC("bot_random_between(%d, %d): put the smaller one first", low, high);
    uint64_t count = (uint64_t)((int64_t)high - low) + 1;
    for (;;) {
        uint64_t bits = bot_random();
        uint64_t value = bits % count;
        // The last run of `count` numbers is cut short, and would favour small values.
        if (bits - value <= UINT64_MAX - (count - 1)) return (int)(low + (int64_t)value);
    }
}

double bot_random_fraction(void) {
    return (double)(bot_random() >> 11) * 0x1p-53;
}

#ifdef __wasi__
// Older versions of malloc take all the memory that there is, whoever asked for it.
static void *take_memory(size_t size) {
    return calloc(size ? size : 1, 1);
}
#else
static void *take_memory(size_t size) {
    enum {
        PAGE = 65536,
        ALIGNMENT = 16
    };
    static uint64_t next, end;
    uint64_t rounded = ((uint64_t)size + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    if (rounded > end - next) {
        size_t pages = (size_t)((rounded + PAGE - 1) / PAGE);
        size_t first = __builtin_wasm_memory_grow(0, pages);
        if (first == SIZE_MAX) return NULL;
        if ((uint64_t)first * PAGE != end) next = (uint64_t)first * PAGE;
        end = (uint64_t)(first + pages) * PAGE;
    }
    next += rounded;
    return (void *)(uintptr_t)(next - rounded);
}
#endif

void *bot_alloc(size_t size) {
    void *memory = take_memory(size);
    if (!memory) BOT_PANIC("there is no memory left for %zu bytes", size);
    return memory;
}
