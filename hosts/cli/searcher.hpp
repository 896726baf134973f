#pragma once

#include "joyride/joyride.hpp"

namespace joyride::hosts {

/// Runs the searches of the command line. The subcommands only parse and print.
class Searcher {
 public:
  GlobResult run(GlobRequest request) { return engine_.glob(std::move(request)).get(); }
  FindResult run(FindRequest request) { return engine_.find(std::move(request)).get(); }
  GrepResult run(GrepRequest request) { return engine_.grep(std::move(request)).get(); }

 private:
  Engine engine_;
};

}  // namespace joyride::hosts
