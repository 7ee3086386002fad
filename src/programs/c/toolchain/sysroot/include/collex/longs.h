// The types that code can name once `long` is a macro. linux/macros.ts tells why it is.
#pragma once

typedef long __short_ssize_t;
typedef unsigned long __short_size_t;
typedef long double __long_double;
typedef long double _Complex __long_double_complex;
typedef unsigned long long __wide_size_t, __wide_ulong;
typedef long long __wide_ssize_t, __wide_ptrdiff_t;

// A sizeof in a call of malloc. On Linux, room for pointers is also room for as many doubles, and slips rely on that.
#define __room(...) \
  (__builtin_classify_type(*(__typeof__(__VA_ARGS__) *)0) == 5 && sizeof(__VA_ARGS__) == 4 ? 8 : sizeof(__VA_ARGS__))

// Steps over the kind that linux/ir.ts puts before each argument. A difference of pointers, read as a long, needs its sign.
static inline __builtin_va_list *__skip_kind(__builtin_va_list *list, int is_long) {
  int *kind = (int *)__builtin_align_up((char *)*list, 8);
  if (is_long && kind[0] == 1) kind[3] = kind[2] >> 31;
  *list = kind + 2;
  return list;
}
#define __next_argument(list, ...) \
  *__skip_kind(&(list), _Generic((__typeof__(__VA_ARGS__) *)0, __wide_ssize_t *: 1, default: 0))

#ifdef __cplusplus
#include <__fwd/string.h>

// For linux/library-sizes.ts. No size is as large as 2^31, so one that seems to be, such as npos, is negative.
enum __widening { __wide };
[[gnu::always_inline]] constexpr unsigned long long operator->*(unsigned long size, __widening) { return (long)size; }
[[gnu::always_inline]] constexpr long long operator->*(long distance, __widening) { return distance; }
template <class T> [[gnu::always_inline]] constexpr T operator->*(T &&other, __widening) { return static_cast<T &&>(other); }
// A cast comes before ->*, and leaves only the lower half of npos.
enum __searching { __wide_place };
template <class T> constexpr decltype(auto) operator->*(T &&place, __searching) {
  if constexpr (__is_same(T, long long) || __is_same(T, unsigned long long)) return place == ~0U ? T(-1) : T(place);
  else return static_cast<T &&>(place)->*__wide;
}
#define __group(value, end) (value)
template <class T, class> using __wide_type = decltype(T()->*__wide);

// These take the address of a size.
template <class File> auto getline(char **line, __wide_size_t *room, File *file) { return getline(line, (unsigned long *)room, file); }
#define __PARSES(name)                                                                                  \
  template <class... Base> auto name(const string &text, __wide_size_t *used, Base... base) {           \
    if (used) *used = 0;                                                                                \
    return name(text, (unsigned long *)used, base...);                                                  \
  }

namespace std {
using ::__wide_size_t, ::__wide_ssize_t, ::__wide_ptrdiff_t;
__PARSES(stoi) __PARSES(stoll) __PARSES(stoull) __PARSES(stof) __PARSES(stod) __PARSES(stold)

// On Linux the operands of min(1L, end - begin) have one type.
template <class A, class B> struct __wider {};
template <> struct __wider<long, long long> { using type = long long; };
template <> struct __wider<long long, long> { using type = long long; };
template <> struct __wider<unsigned long, unsigned long long> { using type = unsigned long long; };
template <> struct __wider<unsigned long long, unsigned long> { using type = unsigned long long; };
template <class A, class B> constexpr typename __wider<A, B>::type min(A a, B b) { return b < a ? b : a; }
template <class A, class B> constexpr typename __wider<A, B>::type max(A a, B b) { return a < b ? b : a; }
template <class A, class B> constexpr typename __wider<A, B>::type clamp(A a, B low, B high) {
  return a < low ? low : high < a ? high : a;
}
}
#endif
