#include "tests/stress/model.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iostream>

namespace joyride::stress {
namespace {

std::atomic<Moment> moments = 1;

}  // namespace

Moment next_moment() {
  return ++moments;
}

Moment latest_moment() {
  return moments;
}

void violation(std::string_view rule, const std::string& detail) {
  std::cerr << "VIOLATION: " + std::string(rule) + ": " + detail + "\n";
  std::_Exit(1);
}

Moment moment_in(std::string_view text, std::string_view tag) {
  Moment newest = 0;
  for (auto at = text.find(tag); at != std::string_view::npos; at = text.find(tag, at + 1)) {
    Moment moment = 0;
    std::from_chars(text.data() + at + tag.size(), text.data() + text.size(), moment);
    newest = std::max(newest, moment);
  }
  return newest;
}

Moment History::begin() {
  ++begun_;
  return next_moment();
}

void History::finish(Moment began) {
  for (auto floor = floor_.load(); floor < began && !floor_.compare_exchange_weak(floor, began);) {
  }
  ++finished_;
}

History::View History::view() const {
  const auto finished = finished_.load();
  return {floor_, finished};
}

}  // namespace joyride::stress
