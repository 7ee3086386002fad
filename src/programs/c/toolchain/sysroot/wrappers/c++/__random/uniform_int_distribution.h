// These wrappers make a seed give the numbers that it gives with GCC's library.
#pragma once
#define uniform_int_distribution __libcxx_uniform_int
#include_next <__random/uniform_int_distribution.h>
#undef uniform_int_distribution

_LIBCPP_BEGIN_NAMESPACE_STD
// From 0 to `most`. With an engine of 32 or 64 bits, this is Lemire's method.
template <class Engine> uint64_t __draw_up_to(uint64_t most, Engine &engine) {
  constexpr uint64_t range = Engine::max() - Engine::min();
  auto next = [&] { return uint64_t(engine() - Engine::min()); };
  if (most == range) return next();
  if (most > range)
    for (uint64_t base = range + 1;;) {
      uint64_t high = base * std::__draw_up_to(most / base, engine), value = high + next();
      if (value <= most && value >= high) return value;
    }
  for (uint64_t count = most + 1;;)
    if constexpr (range == UINT32_MAX) {
      uint64_t product = next() * count;
      if (uint32_t(product) >= uint32_t(-count) % count) return product >> 32;
    } else if constexpr (range == UINT64_MAX) {
      __uint128_t product = __uint128_t(next()) * count;
      if (uint64_t(product) >= -count % count) return product >> 64;
    } else if (uint64_t value = next() / (range / count); value < count) return value;
}

template <class T = int> struct uniform_int_distribution : __libcxx_uniform_int<T> {
  using typename __libcxx_uniform_int<T>::param_type;
  uniform_int_distribution() = default;
  explicit uniform_int_distribution(T least, T most = numeric_limits<T>::max()) : __libcxx_uniform_int<T>(least, most) {}
  explicit uniform_int_distribution(const param_type &range) : __libcxx_uniform_int<T>(range) {}
  template <class Engine> T operator()(Engine &engine) { return (*this)(engine, this->param()); }
  template <class Engine> T operator()(Engine &engine, const param_type &range) {
    return T(range.a() + std::__draw_up_to(uint64_t(range.b()) - uint64_t(range.a()), engine));
  }
};
_LIBCPP_END_NAMESPACE_STD
