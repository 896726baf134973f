#include <array>
#include <cstdint>

#include "tests/fuzz/targets.hpp"

namespace joyride::fuzz {
namespace {

struct Target {
  std::string_view name;
  void (*try_input)(std::string_view);
};

constexpr auto targets = std::to_array<Target>({
    {"classifier", try_classifier},
    {"git_index", try_git_index},
    {"glob", try_glob},
    {"ignore_file", try_ignore_file},
    {"index_query", try_index_query},
    {"replay_script", try_replay_script},
    {"requests", try_requests},
    {"shell_line", try_shell_line},
});

const Target& chosen_target() {
  const char* name = std::getenv("JOYRIDE_FUZZ_TARGET");
  const auto* target = std::ranges::find(targets, name == nullptr ? "" : name, &Target::name);
  require(target != targets.end(), "JOYRIDE_FUZZ_TARGET must name a target");
  return *target;
}

}  // namespace
}  // namespace joyride::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& target = joyride::fuzz::chosen_target();
  target.try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
