#pragma once

#include <ostream>
#include <stop_token>
#include <string>

#include "hosts/replay/script.hpp"

namespace joyride::hosts {

struct ReplayOptions {
  /// A temporary folder if empty.
  std::string root;
  bool check = false;
  bool json = false;
  std::stop_token stop;
};

/// False if a reason was not the expected one, or a hit differed from the real work. Throws an Error that names the
/// line for a step that cannot be carried out.
bool play(const Script& script, const ReplayOptions& options, std::ostream& out);

}  // namespace joyride::hosts
