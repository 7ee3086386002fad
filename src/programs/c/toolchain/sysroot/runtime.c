// Linked into every program, ahead of libc. Each function is weak, so a program may define its own.
// scripts/c-toolchain.ts compiles this file; process/runtime.ts serves its imports.
#define _GNU_SOURCE
#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define HOST(name) __attribute__((import_module("collex"), import_name(#name)))
#define WEAK __attribute__((weak))

// Only the instrumenter writes calls of these. It needs them among the imports.
HOST(refuel) void host_refuel(void);
HOST(badAccess) void host_bad_access(void *address);
HOST(growStack) void host_grow_stack(void *pointer);
HOST(touch) void host_touch(void *address, size_t bytes, int is_written);
HOST(store) void host_store(void *address);
HOST(newFrame) void host_new_frame(void *start, void *end);
__attribute__((used)) void __collex_keep_imports(void) {
  host_refuel(), host_bad_access(0), host_grow_stack(0), host_touch(0, 0, 0), host_store(0), host_new_frame(0, 0);
}

// Output leaves at once, so that it keeps its place among MPI calls and outlives a crash.
__attribute__((constructor(101))) static void unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }

// The host keeps the heap's records, where no overrun can reach them.
HOST(allocate) void *host_allocate(double bytes, size_t alignment, int zeroed);
HOST(reallocate) void *host_reallocate(void *block, double bytes);
HOST(free) void host_free(void *block);
WEAK void *malloc(size_t bytes) { return host_allocate(bytes, 16, 0); }
WEAK void *calloc(size_t count, size_t bytes) { return host_allocate((double)count * bytes, 16, 1); }
WEAK void *realloc(void *block, size_t bytes) { return host_reallocate(block, bytes); }
WEAK void free(void *block) { host_free(block); }
WEAK void *aligned_alloc(size_t alignment, size_t bytes) { return host_allocate(bytes, alignment, 0); }
WEAK int posix_memalign(void **block, size_t alignment, size_t bytes) {
  *block = host_allocate(bytes, alignment, 0);
  return 0;
}
void *__libc_malloc(size_t bytes) { return host_allocate(bytes, 16, 0); }
void *__libc_calloc(size_t count, size_t bytes) { return host_allocate((double)count * bytes, 16, 1); }
void __libc_free(void *block) { host_free(block); }

HOST(abort) _Noreturn void host_abort(void);
HOST(assertFailed) _Noreturn void host_assert_failed(const char *condition);
HOST(throw) _Noreturn void host_throw(const char *type);
WEAK _Noreturn void abort(void) { host_abort(); }
_Noreturn void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  host_assert_failed(condition);
}
void *__cxa_allocate_exception(size_t bytes) { return host_allocate(bytes, 16, 0); }
_Noreturn void __cxa_throw(void *exception, const char **type_info, void *destructor) { host_throw(type_info[1]); }
_Noreturn void __cxa_rethrow(void) { host_abort(); }

HOST(sleep) void host_sleep(double seconds);
WEAK unsigned sleep(unsigned seconds) { return host_sleep(seconds), 0; }
WEAK int usleep(useconds_t microseconds) { return host_sleep(microseconds / 1e6), 0; }
WEAK int nanosleep(const struct timespec *span, struct timespec *left) {
  return host_sleep(span->tv_sec + span->tv_nsec / 1e9), 0;
}

// In microseconds, as on Linux. linux/macros.ts has the CLOCKS_PER_SEC for it.
WEAK clock_t clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

HOST(hostname) int host_hostname(char *name, size_t bytes);
HOST(processId) int host_process_id(void);
WEAK int gethostname(char *name, size_t bytes) { return host_hostname(name, bytes); }
WEAK pid_t getpid(void) { return host_process_id(); }

// The numbers that Linux gives: an additive generator with lags 31 and 3, seeded by Park and Miller's.
static uint32_t lagged[31];
static int position = -1;
static int next_random(void) {
  position = (position + 1) % 31;
  return (lagged[(position + 3) % 31] += lagged[position]) >> 1;
}
static void seed_random(unsigned seed) {
  int64_t value = seed ? (int32_t)seed : 1;
  for (int i = 0; i < 31; i++) {
    lagged[i] = value;
    value = (value * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
  }
  position = 30;
  for (int i = 0; i < 310; i++) next_random();
}
static int draw(void) {
  if (position < 0) seed_random(1);
  return next_random();
}
WEAK void srand(unsigned seed) { seed_random(seed); }
WEAK void srandom(unsigned seed) { seed_random(seed); }
WEAK int rand(void) { return draw(); }
WEAK long random(void) { return draw(); }
WEAK int rand_r(unsigned *seed) {
  int result = 0;
  for (int bits = 11, i = 0; i < 3; i++, bits = 10) {
    *seed = *seed * 1103515245 + 12345;
    result = result << bits ^ (*seed >> 16 & ((1 << bits) - 1));
  }
  return result;
}

// glibc's is a merge sort, which keeps equal items in their order and asks only whether one is greater.
static void merge_sort(char *items, size_t count, size_t bytes, int (*compare)(const void *, const void *), char *room) {
  if (count < 2) return;
  char *left = items, *middle = items + count / 2 * bytes, *right = middle, *end = items + count * bytes, *to = room;
  merge_sort(left, count / 2, bytes, compare, room);
  merge_sort(right, count - count / 2, bytes, compare, room);
  for (; left < middle && right < end; to += bytes) {
    char **from = compare(left, right) <= 0 ? &left : &right;
    if (bytes > 32 || bytes % 4) memcpy(to, *from, bytes);
    else for (size_t at = 0; at < bytes; at += 4) *(int *)(to + at) = *(int *)(*from + at);
    *from += bytes;
  }
  memcpy(to, left, middle - left);
  memcpy(items, room, to - room + (middle - left));
}
WEAK void qsort(void *items, size_t count, size_t bytes, int (*compare)(const void *, const void *)) {
  char *room = host_allocate((double)count * bytes, 16, 0);
  merge_sort(items, count, bytes, compare, room);
  host_free(room);
}

// libc++'s >> would take letters for a part of a real number, and fail on 2.5cm or 4i. flags.ts sends its calls here.
#define ISTREAM(member) _ZNSt3__213basic_istreamIcNS_11char_traitsIcEEE##member
void *ISTREAM(6sentryC1ERS3_b)(_Bool *is_good, void *stream, _Bool keeps_spaces), *ISTREAM(rsERi)(void *stream, int *value);
int ISTREAM(4peekEv)(void *stream), ISTREAM(3getEv)(void *stream);
static _Bool read_real(void *stream, char *text, size_t room) {
  _Bool is_good, has_digit = 0, has_point = 0, has_exponent = 0;
  ISTREAM(6sentryC1ERS3_b)(&is_good, stream, 0);
  if (!is_good) return 0;
  size_t length = 0;
  for (int last = 'e', next; length + 1 < room; last = text[length++] = ISTREAM(3getEv)(stream)) {
    next = tolower(ISTREAM(4peekEv)(stream));
    if (isdigit(next)) has_digit = 1;
    else if (next == '.' && !has_point && !has_exponent) has_point = 1;
    else if (next == 'e' && has_digit && !has_exponent) has_exponent = 1, has_digit = 0;
    else if ((next != '+' && next != '-') || tolower(last) != 'e') break;
  }
  text[has_digit ? length : 0] = 0;
  // No digit follows, so this fails and marks the stream.
  if (!has_digit) ISTREAM(rsERi)(stream, &(int){0});
  return 1;
}
#define READS(letter, Real, parse)                                                                          \
  void *__wrap__ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsER##letter(void *stream, Real *value) {     \
    char text[1024];                                                                                        \
    if (read_real(stream, text, sizeof text)) *value = parse(text, 0);                                      \
    return stream;                                                                                          \
  }
READS(f, float, strtof) READS(d, double, strtod) READS(e, long double, strtold)

// linux/ir.ts sends the user's calls to the functions below.

// As with glibc, options may follow other arguments.
WEAK int __linux_getopt(int count, char *const *words, const char *letters) {
  return getopt_long(count, words, letters, &(struct option){0}, 0);
}

// glibc's give a bit of their own, so `isalpha(c) == 1` never holds.
#define TESTS(kind, bit) WEAK int __linux_is##kind(int letter) { return is##kind(letter) ? bit : 0; }
TESTS(blank, 1) TESTS(cntrl, 2) TESTS(punct, 4) TESTS(alnum, 8) TESTS(upper, 256) TESTS(lower, 512) TESTS(alpha, 1024)
TESTS(digit, 2048) TESTS(xdigit, 4096) TESTS(space, 8192) TESTS(print, 16384) TESTS(graph, 32768)

// To the 64 significant bits of x86-64, and to even on a tie.
long double __linux_round(long double value) {
  union { long double real; struct { uint64_t low, high; }; } bits = {value};
  uint64_t low = bits.low + (1ULL << 48) - 1 + (bits.low >> 49 & 1);
  bits.high += low < bits.low;
  bits.low = low >> 49 << 49;
  return bits.real;
}

// The host writes the library's arguments into the room, and returns its format. A letter of the format needs at most 24 bytes.
HOST(fitFormat) void *host_fit_format(const void *format, int letter_bytes, int is_scan, va_list arguments, void *room);
#define FORMATTED(name, Letter, is_scan, call, ...)                                                       \
  WEAK int __linux_v##name(__VA_ARGS__ __VA_OPT__(,) const Letter *written, va_list given) {              \
    size_t length = _Generic(*written, char: strlen, default: wcslen)(written);                           \
    _Alignas(16) char arguments[24 * length + 16];                                                        \
    const Letter *format = host_fit_format(written, sizeof(Letter), is_scan, given, arguments);           \
    return v##name(UNWRAP call format, arguments);                                                        \
  }                                                                                                       \
  WEAK int __linux_##name(__VA_ARGS__ __VA_OPT__(,) const Letter *written, ...) {                         \
    va_list given;                                                                                        \
    va_start(given, written);                                                                             \
    return __linux_v##name(UNWRAP call written, given);                                                   \
  }
#define UNWRAP(...) __VA_ARGS__ __VA_OPT__(,)
FORMATTED(printf, char, 0, ())
FORMATTED(fprintf, char, 0, (file), FILE *file)
FORMATTED(dprintf, char, 0, (descriptor), int descriptor)
FORMATTED(sprintf, char, 0, (text), char *text)
FORMATTED(snprintf, char, 0, (text, bytes), char *text, size_t bytes)
FORMATTED(asprintf, char, 0, (text), char **text)
FORMATTED(scanf, char, 1, ())
FORMATTED(fscanf, char, 1, (file), FILE *file)
FORMATTED(sscanf, char, 1, (text), const char *text)
FORMATTED(wprintf, wchar_t, 0, ())
FORMATTED(fwprintf, wchar_t, 0, (file), FILE *file)
FORMATTED(swprintf, wchar_t, 0, (text, letters), wchar_t *text, size_t letters)
FORMATTED(wscanf, wchar_t, 1, ())
FORMATTED(fwscanf, wchar_t, 1, (file), FILE *file)
FORMATTED(swscanf, wchar_t, 1, (text), const wchar_t *text)
