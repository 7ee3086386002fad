#pragma once
#define normal_distribution __libcxx_normal
#include_next <__random/normal_distribution.h>
#undef normal_distribution

_LIBCPP_BEGIN_NAMESPACE_STD
// Both libraries make numbers in pairs, and GCC's gives the second first.
template <class T = double> struct normal_distribution : __libcxx_normal<T> {
  using typename __libcxx_normal<T>::param_type;
  normal_distribution() = default;
  explicit normal_distribution(T mean, T deviation = 1) : __libcxx_normal<T>(mean, deviation) {}
  explicit normal_distribution(const param_type &shape) : __libcxx_normal<T>(shape) {}
  void reset() { __has_first = false; }
  template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
  template <class Engine> T operator()(Engine &engine, const param_type &shape) {
    __libcxx_normal<T> standard;
    if ((__has_first = !__has_first)) __first = standard(engine);
    return (__has_first ? standard(engine) : __first) * shape.stddev() + shape.mean();
  }

private:
  T __first = 0;
  bool __has_first = false;
};
_LIBCPP_END_NAMESPACE_STD
