// A seed gives the order that it gives with GCC's library, which also still has random_shuffle.
#pragma once
#include <cstdlib>
#define shuffle __libcxx_shuffle
#include_next <__algorithm/shuffle.h>
#undef shuffle
#include <__algorithm/iter_swap.h>

_LIBCPP_BEGIN_NAMESPACE_STD
template <class Iterator, class Engine> void shuffle(Iterator first, Iterator last, Engine &&engine) {
  uint64_t count = last - first, next = 1;
  auto swap_next = [&](uint64_t other) { std::iter_swap(first + next++, first + other); };
  // Where its range allows, one number serves two items.
  bool in_pairs = count * count <= uint64_t(engine.max() - engine.min());
  while (next < count)
    if (in_pairs && (count - next) % 2 == 0) {
      uint64_t second = next + 2, both = std::__draw_up_to((next + 1) * second - 1, engine);
      swap_next(both / second), swap_next(both % second);
    } else swap_next(std::__draw_up_to(next, engine));
}

template <class Iterator, class Draw> void random_shuffle(Iterator first, Iterator last, Draw &&below) {
  for (int next = 1; next < last - first; next++) std::iter_swap(first + next, first + below(next + 1));
}
template <class Iterator> void random_shuffle(Iterator first, Iterator last) {
  std::random_shuffle(first, last, [](int count) { return std::rand() % count; });
}
_LIBCPP_END_NAMESPACE_STD
