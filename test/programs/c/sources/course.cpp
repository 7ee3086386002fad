#include <mailbox.h>
#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

struct Sender {
  virtual void send(const std::vector<int> &values) { post(0, values.data(), values.size() * sizeof(int)); }
  ~Sender() { std::cout << "closed" << std::endl; }
} sender;

namespace course {
int count(const std::string &text, char **) { return text.size(); }
}

int main(int argc, char **argv) {
  std::string mode = argv[1];
  auto start = std::chrono::steady_clock::now();
  std::mt19937 generator(1);
  std::vector<int> values(3), received(3);
  for (auto &value : values) value = generator() % 100;
  std::sort(values.begin(), values.end());
  try {
    if (mode == "throw") throw std::runtime_error("no"); // throw: exception
    if (mode == "at") return values.at(3); // at: exception
    (&sender)->send(values);
  } catch (const std::exception &) {
  }
  collect(received.data());
  if (mode == "resize") values.resize(5000000000 + argc); // resize: long-overflow
  if (mode == "distance") return (values.end() - values.begin()) * 1000000000; // distance: long-overflow
  if (mode == "empty") std::vector<int>()[0] = 1; // empty: null-pointer
  double varying[argc], fixed[2][3];
  DESCRIBE(values.data()), DESCRIBE(varying), DESCRIBE(fixed), DESCRIBE(&mode), DESCRIBE(nullptr), DESCRIBE((void *)argv);
  std::this_thread::sleep_for(std::chrono::seconds(2));
  auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
  for (int value : received) std::cout << value << ' ';
  std::cout << seconds.count() << ' ' << course::count(mode.substr(mode.find('/') + 1), argv) << std::endl;
  std::cerr << std::random_device()();
}
