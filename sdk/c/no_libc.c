// The few library functions that a bot has without wasi-libc. They are weak, so yours win.
#include "bot.h"

#ifndef __wasi__
// Without no_builtin, the compiler would turn these loops into calls of themselves.
#define FALLBACK __attribute__((weak, no_builtin))

void __wasm_call_ctors(void);

// Without this, the linker would run constructors before every tick.
BOT_EXPORT("_initialize")
void bot_initialize(void) {
    __wasm_call_ctors();
}

FALLBACK void *memcpy(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

FALLBACK void *memmove(void *to, const void *from, size_t size) {
    bool forwards = (uintptr_t)to < (uintptr_t)from;
    for (size_t i = 0; i < size; i++) {
        size_t at = forwards ? i : size - 1 - i;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

FALLBACK void *memset(void *to, int byte, size_t size) {
    for (size_t i = 0; i < size; i++) ((char *)to)[i] = (char)byte;
    return to;
}

FALLBACK int memcmp(const void *a, const void *b, size_t size) {
    const unsigned char *left = a, *right = b;
    for (size_t i = 0; i < size; i++) {
        if (left[i] != right[i]) return left[i] - right[i];
    }
    return 0;
}

FALLBACK size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

FALLBACK int strcmp(const char *a, const char *b) {
    for (; *a && *a == *b; a++) b++;
    return (unsigned char)*a - (unsigned char)*b;
}

FALLBACK int abs(int number) {
    return number < 0 ? -number : number;
}

FALLBACK double fabs(double number) {
    return __builtin_fabs(number);
}

FALLBACK double sqrt(double number) {
    return __builtin_sqrt(number);
}
#endif
