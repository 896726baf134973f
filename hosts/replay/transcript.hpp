#pragma once

#include <mutex>
#include <ostream>

#include "hosts/replay/script.hpp"
#include "joyride/report.hpp"

namespace joyride::hosts {

/// The decisions in a result. A receipt or a classification counts as one.
Json decisions_in(const Json& result);

/// Shows a replay as it goes, for people or as JSON lines. Any thread may write to it.
class Transcript {
 public:
  Transcript(std::ostream& out, bool json) : out_(out), json_(json) {}

  void say(std::size_t line, const std::string& text);
  void outside_change(std::size_t line, std::string_view verb, const std::string& what);
  void request(std::size_t line, const RequestStep& step, const Json& result, Duration took);
  void failure(std::size_t line, const std::string& message);
  void summary(const Report& report, std::optional<std::size_t> hits_checked);

 private:
  void write(const Json& json, const std::string& text);

  std::mutex mutex_;
  std::ostream& out_;
  bool json_;
};

}  // namespace joyride::hosts
