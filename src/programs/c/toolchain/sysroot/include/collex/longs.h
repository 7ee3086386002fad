// The types that code can name once `long` is a macro. toolchain/longs.ts tells why it is.
#pragma once

typedef long __short_long;
typedef unsigned long __short_unsigned_long;
typedef long double __long_real;
typedef long double _Complex __long_complex;
typedef unsigned long long __wide_size_t;
typedef long long __wide_ssize_t, __wide_ptrdiff_t;

// A sizeof in a call of malloc. On Linux, room for pointers is also room for as many doubles, and slips rely on that.
#define __room(...) \
  (__builtin_classify_type(*(__typeof__(__VA_ARGS__) *)0) == 5 && sizeof(__VA_ARGS__) == 4 ? 8 : sizeof(__VA_ARGS__))

#ifdef __cplusplus
// For toolchain/short-sizes.ts. The call keeps clang from folding the value again.
inline int __unfolded() { return 0; }
#define __check_constant(...) (__builtin_constant_p((__VA_ARGS__)) ? (void)(__VA_ARGS__) : (void)0)
#define __check_constant_at_start(...) __named_check(__COUNTER__) = (__check_constant(__VA_ARGS__), __unfolded())
#define __named_check(number) __numbered_check(number)
#define __numbered_check(number) static inline int __checked_##number

// On Linux the operands of min(1UL, values.size()) have one type.
namespace std {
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
