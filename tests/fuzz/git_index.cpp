#include "policy/git_index.hpp"

#include "tests/fuzz/targets.hpp"

namespace joyride::fuzz {

void try_git_index(std::string_view input) {
  if (const auto index = policy::GitIndex::parse(input)) {
    index->covers("src/a");
    for (const auto& submodule : index->submodules()) {
      require(index->covers(submodule), "a submodule is not tracked", submodule);
    }
  }
}

}  // namespace joyride::fuzz
